/* The few functions that modules need beyond arithmetic. The C library's differ in
 * their last bits from one platform to the next, so these use only correctly rounded operations. */
#pragma once

typedef struct {
    double cosine, sine;
} Turn;

/* Exact at every quarter turn. */
Turn tr_turn(double degrees);
/* The angle of a vector from the x axis, from 0 to below 360. It is 0 for no vector. */
double tr_bearing(double x, double y);
/* The number must be above 0. */
double tr_log2(double number);
/* 2 to that power, which must be from -1100 to 1100. */
double tr_exp2(double power);

static inline double tr_within(double value, double lowest, double highest)
{
    return value > lowest ? (value < highest ? value : highest) : lowest;
}
