/* Reacting by one's part in a deed. */
#include "../pieces.h"
#include "stage.h"

static void test_first_part_that_fits(void)
{
    rig_assert_story(SLAP, 2, "al stares|bo cries|");
}

void add_onlookers_tests(void)
{
    g_test_add_func("/onlookers/parts", test_first_part_that_fits);
}
