// new.h: `hearsay new` writes a small story to start from.
#ifndef TOOL_NEW_H
#define TOOL_NEW_H

int new_main(int argc, char **argv);

#endif
