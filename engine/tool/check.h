// check.h: `hearsay check` reads a story without playing it, and lists every problem.
#ifndef TOOL_CHECK_H
#define TOOL_CHECK_H

int check_main(int argc, char **argv);

#endif
