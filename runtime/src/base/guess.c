/* "Did you mean": edit distance in which swapping two letters is one slip and case is none. */
#include <string.h>

#include "troupe-tools.h"

enum {
    LONGEST = 64
};

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t slips(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *above_that = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], above_that[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void troupe_guess_offer(TroupeGuess *guess, const char *candidate)
{
    size_t length = strlen(guess->word);
    size_t other = strlen(candidate);
    size_t allowed = length < 3 ? 0 : length < 6 ? 1 : length < 12 ? 2 : 3;
    if (length > LONGEST || other > LONGEST || other > length + allowed || length > other + allowed)
        return;
    size_t distance = slips(guess->word, length, candidate, other);
    if (distance <= allowed && (!guess->best || distance < guess->distance)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}
