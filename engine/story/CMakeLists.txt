add_subdirectory(tiled)
