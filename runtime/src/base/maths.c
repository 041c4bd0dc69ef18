#include "base/maths.h"

#include <math.h>

#define RADIANS_IN_A_DEGREE 0.017453292519943295
#define LOG2_OF_E 1.4426950408889634

enum {
    TERMS = 20
};

Turn tr_turn(double degrees)
{
    double rest = fmod(degrees, 360);
    double quarters = floor(rest / 90 + 0.5);
    double x = (rest - 90 * quarters) * RADIANS_IN_A_DEGREE;
    /* Taylor's series, from the smallest term up. */
    Turn turn = {1, 1};
    for (int n = TERMS; n > 0; n -= 2) {
        turn.cosine = 1 - turn.cosine * x * x / (n * (n - 1));
        turn.sine = 1 - turn.sine * x * x / (n * (n + 1));
    }
    turn.sine *= x;
    for (int i = ((int)quarters + 4) % 4; i > 0; i--)
        turn = (Turn){-turn.sine, turn.cosine};
    return turn;
}

/* x + sign x^3/3 + x^5/5 + …, which is atan for a sign of -1 and atanh for 1. |x| is at most 1/3.
 */
static double odd_series(double x, double sign)
{
    double sum = 0;
    for (int n = 2 * TERMS + 1; n > 0; n -= 2)
        sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

double tr_bearing(double x, double y)
{
    double longer = fabs(x) > fabs(y) ? fabs(x) : fabs(y);
    if (longer == 0 || !isfinite(longer))
        return 0;
    double slope = (fabs(x) > fabs(y) ? fabs(y) : fabs(x)) / longer;
    for (int halvings = 0; halvings < 2; halvings++)
        slope /= 1 + sqrt(1 + slope * slope);
    double angle = fabs(x) == fabs(y) ? 45 : 4 * odd_series(slope, -1) / RADIANS_IN_A_DEGREE;
    angle = fabs(y) > fabs(x) ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    return y < 0 && 360 - angle < 360 ? 360 - angle : angle;
}

double tr_log2(double number)
{
    int exponent = 0;
    double mantissa = 2 * frexp(number, &exponent);
    return exponent - 1 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1) * LOG2_OF_E;
}

double tr_exp2(double power)
{
    double x = (power - floor(power)) / LOG2_OF_E;
    double result = 1;
    for (int n = TERMS; n > 0; n--)
        result = 1 + result * x / n;
    for (int whole = (int)floor(power); whole != 0; whole += whole < 0 ? 1 : -1)
        result *= whole < 0 ? 0.5 : 2;
    return result;
}
