// xml.h: turns an XML map, tileset or template into the tree that the same file saved as JSON would
// give, with every attribute as a string, so that one reader serves both. The only use of expat.
#ifndef HS_TILED_XML_H
#define HS_TILED_XML_H

#include "base/json.h"

bool hs_is_xml(const HsSource *source);
bool hs_tiled_parse_xml(HsJson *json);

#endif
