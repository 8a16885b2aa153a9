// One process, so that the tests share a browser and the shaders that it has compiled.
"use strict";

require("./playing.js");
require("./keeping.js");
require("./failing.js");
require("./sizes.js");
require("./online.js");
