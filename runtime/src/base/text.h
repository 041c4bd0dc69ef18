/* Building text, and numbers in text, without the locale. */
#pragma once

#include <stdarg.h>

#include "base/memory.h"

/* Marks a message for translation. */
#define N_(message) message

#ifdef __GNUC__
#define MESSAGE_AT(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define MESSAGE_AT(index)
#endif

/* `count` leaves out the closing zero. On failure, text is left out and the Memory says so. */
typedef VEC(char) Text;

void tr_text_add(Memory *memory, Text *text, const char *bytes, size_t length);
void tr_text_put(Memory *memory, Text *text, const char *string);
const char *tr_text_string(Text *text);

/* Adds a message whose placeholders are all %s. `translated` may reorder them as %2$s. */
void tr_text_format(Memory *memory, Text *text, const char *message, const char *translated,
                    va_list arguments);

/* Room for any double with two decimals. */
typedef struct {
    char digits[320];
} Numeral;

/* At most two decimals and no trailing zeros; the exact value, halves rounded away from zero. */
const char *tr_numeral(Numeral *numeral, double number);

/* Reads digits with an optional point and exponent. Returns how many bytes that took, or 0. */
size_t tr_scan_number(const char *text, double *number);

/* The start of a user's text, short enough to quote in a message. */
typedef struct {
    char bytes[128];
} Excerpt;
const char *tr_excerpt(Excerpt *excerpt, const char *text, size_t length);

static inline bool tr_is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool tr_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool tr_is_name_byte(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || tr_is_digit(c) ||
           (unsigned char)c >= 0x80;
}

bool tr_is_keyword(const char *text);
