// tag.h: `hearsay tag` writes the ids of Yarn lines into their files.
#ifndef TOOL_TAG_H
#define TOOL_TAG_H

int tag_main(int argc, char **argv);

#endif
