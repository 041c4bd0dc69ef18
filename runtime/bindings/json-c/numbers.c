/* Lets a bundled json-c read numbers in any locale. It passes one whole number at a time. */
#include <string.h>
#include <troupe-tools.h>

double troupe_json_strtod(const char *text, char **end);

double troupe_json_strtod(const char *text, char **end)
{
    double number = 0;
    bool is_number = troupe_parse_number(text, &number);
    *end = (char *)text + (is_number ? strlen(text) : 0);
    return number;
}
