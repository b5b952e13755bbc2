// report.h: `hearsay report` checks and explores a story, and writes one page on it.
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

int report_main(int argc, char **argv);

#endif
