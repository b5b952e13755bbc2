// export.h: `hearsay export`.
#ifndef TOOL_EXPORT_H
#define TOOL_EXPORT_H

int export_main(int argc, char **argv);

#endif
