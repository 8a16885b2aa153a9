// Under Node, the program finds its content in /share as it does in a page, and the machine's own
// files at their usual paths.
Module.preRun = () => {
    const fs = require("fs");
    const mount = (root, place) => {
        FS.mkdirTree(place);
        FS.mount(NODEFS, {root}, place);
    };
    mount(`${__dirname}/share`, "/share");
    for (const entry of fs.readdirSync("/", {withFileTypes: true})) {
        if (entry.isDirectory() && !["dev", "proc", "share"].includes(entry.name)) {
            mount(`/${entry.name}`, `/${entry.name}`);
        }
    }
    FS.chdir(process.cwd());
    Object.assign(ENV, process.env);
};
