// import.h: `hearsay import` turns an articy:draft export into a config and its translations.
#ifndef TOOL_IMPORT_H
#define TOOL_IMPORT_H

int import_main(int argc, char **argv);

#endif
