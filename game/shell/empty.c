typedef int empty_shell;
