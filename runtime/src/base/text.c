#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "troupe-tools.h"

void tr_text_format(Memory *memory, Text *text, const char *message, const char *translated,
                    va_list arguments)
{
    enum {
        MOST = 9
    };
    const char *values[MOST];
    int count = 0;
    for (const char *at = message; count < MOST && (at = strstr(at, "%s")); at += 2)
        values[count++] = va_arg(arguments, const char *);

    int next = 0;
    for (const char *at = translated; *at;) {
        bool plain = at[0] == '%' && at[1] == 's';
        bool numbered = at[0] == '%' && tr_is_digit(at[1]) && strncmp(at + 2, "$s", 2) == 0;
        int index = plain ? next++ : numbered ? at[1] - '1' : -1;
        if (index >= 0 && index < count) {
            tr_text_put(memory, text, values[index]);
            at += plain ? 2 : 4;
        } else {
            tr_text_add(memory, text, at++, 1);
        }
    }
}

/* Multiplying by 100 as a double would round twice, so this works on the fraction's bits. */
static unsigned hundredths(double fraction)
{
    if (fraction < 0x1p-8)
        return 0;
    uint64_t bits = (uint64_t)(fraction * 0x1p60);
    uint64_t high = (bits >> 30) * 100 + ((bits & ((1U << 30) - 1)) * 100 >> 30);
    return (unsigned)((high + (1U << 29)) >> 30);
}

const char *tr_numeral(Numeral *numeral, double number)
{
    double size = fabs(number);
    if (size >= 0x1p53) {
        /* With no decimal point to print, the locale has no say. */
        snprintf(numeral->digits, sizeof numeral->digits, "%.0f", number);
        return numeral->digits;
    }
    uint64_t whole = (uint64_t)size;
    unsigned cents = hundredths(size - (double)whole);
    whole += cents / 100;
    cents %= 100;
    bool negative = number < 0 && (whole || cents);

    char *at = numeral->digits + sizeof numeral->digits;
    *--at = '\0';
    if (cents % 10)
        *--at = (char)('0' + cents % 10);
    if (cents) {
        *--at = (char)('0' + cents / 10);
        *--at = '.';
    }
    do
        *--at = (char)('0' + whole % 10);
    while (whole /= 10);
    if (negative)
        *--at = '-';
    return at;
}

static size_t scan_exponent(const char *text, long *exponent)
{
    if (text[0] != 'e' && text[0] != 'E')
        return 0;
    size_t length = text[1] == '-' || text[1] == '+' ? 2 : 1;
    if (!tr_is_digit(text[length]))
        return 0;
    long value = 0;
    for (; tr_is_digit(text[length]); length++)
        if (value < 100000000)
            value = value * 10 + (text[length] - '0');
    *exponent += text[1] == '-' ? -value : value;
    return length;
}

size_t tr_scan_number(const char *text, double *number)
{
    /* strtod rounds correctly but wants the locale's decimal point, so it is given none: 12.5
     * becomes 125e-1. No double needs more than 768 digits. */
    enum {
        MOST_DIGITS = 780
    };
    char plain[MOST_DIGITS + 32] = "0";
    size_t digits = 1;
    size_t length = 0;
    long exponent = 0;
    bool point = false;
    for (;; length++) {
        if (text[length] == '.' && !point && tr_is_digit(text[length + 1])) {
            point = true;
        } else if (!tr_is_digit(text[length])) {
            break;
        } else if (digits == MOST_DIGITS) {
            exponent += !point;
        } else {
            exponent -= point;
            if (digits > 1 || text[length] != '0')
                plain[digits++] = text[length];
        }
    }
    if (length == 0)
        return 0;
    length += scan_exponent(text + length, &exponent);
    snprintf(plain + digits, sizeof plain - digits, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return length;
}

bool troupe_parse_number(const char *text, double *number)
{
    while (tr_is_space(*text))
        text++;
    bool negative = *text == '-';
    text += *text == '-' || *text == '+';
    double size = 0;
    size_t length = tr_scan_number(text, &size);
    if (length == 0 || !isfinite(size))
        return false;
    for (text += length; tr_is_space(*text);)
        text++;
    if (*text)
        return false;
    *number = negative ? -size : size;
    return true;
}

const char *tr_excerpt(Excerpt *excerpt, const char *text, size_t length)
{
    static const char more[] = "…";
    size_t kept = length;
    if (length >= sizeof excerpt->bytes)
        for (kept = sizeof excerpt->bytes - sizeof more; kept && (text[kept] & 0xc0) == 0x80;)
            kept--;
    for (size_t i = 0; i < kept; i++)
        excerpt->bytes[i] = (char)(tr_is_space(text[i]) ? ' ' : text[i]);
    excerpt->bytes[kept] = '\0';
    if (kept < length)
        memcpy(excerpt->bytes + kept, more, sizeof more);
    return excerpt->bytes;
}

bool tr_is_keyword(const char *text)
{
    static const char *const keywords[] = {"and",  "or",   "not",    "true", "false",
                                           "none", "self", "target", "tick", "game"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (text[0] == keywords[i][0] && strcmp(text, keywords[i]) == 0)
            return true;
    return false;
}

bool troupe_is_id(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!tr_is_name_byte(*at))
            return false;
    return *text && !tr_is_digit(*text) && !tr_is_keyword(text);
}

bool tr_is_utf8(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        unsigned lead = *at++;
        if (lead > 0xf4 || (lead >= 0x80 && lead < 0xc2))
            return false;
        for (unsigned bit = 0x40; lead >= 0x80 && (lead & bit); bit >>= 1)
            if ((*at++ & 0xc0) != 0x80)
                return false;
    }
    return true;
}
