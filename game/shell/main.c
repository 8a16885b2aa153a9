#include "shell/shell.h"

int main(int argc, char **argv)
{
    return sw_app_main(scrapstorm_game(), argc, argv);
}
