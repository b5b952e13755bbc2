// explore.h: `hearsay explore` runs the explorer and picks the exit code.
#ifndef TOOL_EXPLORE_H
#define TOOL_EXPLORE_H

int explore_main(int argc, char **argv);

#endif
