typedef int e;
