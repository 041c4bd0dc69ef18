/* Roles that go by scores. */
#include "stage.h"

#define DUET(roles) \
    "<scene id='s' root='a'>" roles "<action id='a'><narrate>{one} {two}</narrate></action></scene>"

static void test_scores(void)
{
    static const char *const cases[][2] = {
        {DUET("<role name='one' score='target.wit'/><role name='two' score='two.wit'/>"), "Bo me|"},
        {DUET("<role name='one' score='1'/><role name='two' score='-target.wit'/>"), "Al me|"},
        {DUET("<role name='one' score='one.wit' where='one != bo'/><role name='two'/>"), "Me al|"},
        /* The best makes way for a later role that nobody else can fill. */
        {DUET("<role name='one' score='one.wit'/><role name='two' where='two.wit > one.wit'/>"),
         "Me bo|"},
        {DUET("<role name='one' score='one.wit'/><role name='two' is='bo'/>"), "Me bo|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = direct(cases[i][0]);
        rig_start(rig);
        EXPECT(rig, 1, cases[i][1]);
    }
}

void add_casting_tests(void)
{
    g_test_add_func("/directing/scores", test_scores);
}
