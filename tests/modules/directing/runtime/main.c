#include "stage.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_starting_tests();
    add_casting_tests();
    add_arc_tests();
    add_peaks_tests();
    add_mixing_tests();
    add_plots_tests();
    add_checks_tests();
    add_properties_tests();
    add_reports_tests();
    add_safeguards_tests();
    add_random_tests();
    add_endings_tests();
    add_contests_tests();
    add_onlookers_tests();
    return g_test_run();
}
