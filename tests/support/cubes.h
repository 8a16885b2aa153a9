/* Levels made of cubes, as an editor would export them. */
#ifndef TESTS_CUBES_H
#define TESTS_CUBES_H

/* Cooks a glTF file to hall.model in test_scratch(folder). `nodes` are its nodes, with ' for ".
 * Mesh 0 is a grey cube of 1 m, and mesh 1 a red one that needs no light. Unless `animated` is -1,
 * the clip "rise" takes that node from its parent's origin to 4 m above it in 2 s. */
void cubes_cook(const char *folder, const char *nodes, int animated);

#endif
