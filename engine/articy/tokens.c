#include "articy/tokens.h"

#include <string.h>

Term expresso_unexpected(Parser *parser)
{
    return parser->kind == TOKEN_END ? expresso_fault(parser, "the script ends too soon")
                                     : expresso_fault(parser, "unexpected '%s'", parser->token);
}

static size_t space_length(const char *text)
{
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : strspn(text, " \t\r\n");
}

size_t articy_name_length(const char *text)
{
    size_t length = 0;
    for (;; length++) {
        unsigned char c = (unsigned char)text[length];
        bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
                      (c >= 0x80 && space_length(text + length) == 0);
        if (!letter && (c < '0' || c > '9') && c != '_' && c != '.') {
            return length;
        }
    }
}

static const char *skip_blanks(Parser *parser, const char *at)
{
    for (;;) {
        size_t spaces = space_length(at);
        if (spaces > 0) {
            at += spaces;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (end == NULL) {
                expresso_fault(parser, "a comment is never closed");
            }
            at = end != NULL ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static void read_string(Parser *parser, const char *at)
{
    static const char escapes[] = "\"\\nt";
    HsBuffer value = {0};
    for (; *at != '\0' && *at != '"'; at++) {
        const char *escape = at[0] == '\\' && at[1] != '\0' ? strchr(escapes, at[1]) : NULL;
        hs_buffer_add(&value, escape != NULL ? &"\"\\\n\t"[escape - escapes] : at, 1);
        at += escape != NULL;
    }
    if (*at == '\0') {
        expresso_fault(parser, "a string is never closed");
    }
    parser->kind = TOKEN_STRING;
    parser->token = articy_keep_in(parser->project, &parser->arena, &value);
    parser->rest = at + (*at != '\0');
}

static size_t sign_length(const char *at)
{
    bool doubled = at[1] == at[0] && strchr("&|+-", at[0]) != NULL;
    return doubled || (at[1] == '=' && strchr("=!<>+-*/%", at[0]) != NULL) ? 2 : 1;
}

void expresso_advance(Parser *parser)
{
    const char *at = skip_blanks(parser, parser->rest);
    if (*at == '"') {
        read_string(parser, at + 1);
        return;
    }
    size_t length = articy_name_length(at);
    if (*at == '\0') {
        parser->kind = TOKEN_END;
    } else if (length > 0) {
        parser->kind = strchr("0123456789.", *at) != NULL ? TOKEN_NUMBER : TOKEN_NAME;
    } else {
        parser->kind = TOKEN_SIGN;
        length = sign_length(at);
    }
    parser->token = expresso_format(parser, "%.*s", (int)length, at);
    parser->rest = at + length;
}

bool expresso_at(const Parser *parser, const char *sign)
{
    return parser->kind == TOKEN_SIGN && strcmp(parser->token, sign) == 0;
}

bool expresso_take(Parser *parser, const char *sign)
{
    bool found = expresso_at(parser, sign);
    if (found) {
        expresso_advance(parser);
    }
    return found;
}
