// number_format.h: shows a number in one of .NET's formats, as a token such as [V.coins:000] asks.
//
// It knows D, F and P with a count of digits, and patterns of 0, # and a point among other
// characters. Both functions return false, and write nothing, for any other format.
#ifndef ARTICY_NUMBER_FORMAT_H
#define ARTICY_NUMBER_FORMAT_H

#include "articy/markup.h"

// `expression` gives a whole number while playing.
bool articy_format_whole(ArticyMarkup *markup, const char *expression, const char *format);
bool articy_format_constant(ArticyMarkup *markup, double value, const char *format);

#endif
