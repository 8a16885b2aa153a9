#include "support/test.h"

#include <stdlib.h>

const char *test_source(const char *name)
{
    return sw_arena_format(test_arena(), "%s/%s", TEST_SOURCE, name);
}

const char *test_build(const char *name)
{
    return sw_arena_format(test_arena(), "%s/%s", TEST_BUILD, name);
}

const char *test_data(const char *name)
{
    const char *folder = getenv("SWARF_TEST_DATA");
    if (!folder) {
        folder = test_source("../shared/testdata");
    }
    if (!sw_file_stat(folder).is_folder) {
        print_message("skipped: no test data at %s; set SWARF_TEST_DATA\n", folder);
        skip();
    }
    return sw_arena_format(test_arena(), "%s/%s", folder, name);
}
