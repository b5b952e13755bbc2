// sheet.h: writes every line of a story as a CSV sheet for actors.
#ifndef HS_SHEET_H
#define HS_SHEET_H

#include "story/story.h"

// What every sheet begins with. A spreadsheet reads it as UTF-8 because of the byte-order mark.
#define HS_SHEET_HEADER "\xEF\xBB\xBFid,speaker,text,previous,tags,varies,kind\r\n"

void hs_write_sheet(const HsStory *story, HsBuffer *out);

#endif
