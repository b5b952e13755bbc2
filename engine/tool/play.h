// play.h: `hearsay play` plays a story in the terminal, or follows a route. It ignores walls.
#ifndef TOOL_PLAY_H
#define TOOL_PLAY_H

int play_main(int argc, char **argv);

#endif
