// graph.h: `hearsay graph` prints a story's dialogue for Graphviz.
#ifndef TOOL_GRAPH_H
#define TOOL_GRAPH_H

int graph_main(int argc, char **argv);

#endif
