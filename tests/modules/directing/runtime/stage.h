/* What the tests of a directed run share. */
#pragma once

#include <troupe-director.h>

#include "core/rehearsal/rehearse.h"
#include "rig.h"

/* A scene whose one card says its id. */
#define SKIT(id, attributes, effects)                                                    \
    "<scene id='" id "' root='" id "_'><action id='" id "_' " attributes "><narrate>" id \
    "</narrate>" effects "</action></scene>"
#define ADD(by) "<add name='n' by='" by "'/>"
#define PEOPLE                                                               \
    "<variable id='n'/><variable id='flag' type='bool'/><event id='knock'/>" \
    "<kind id='k'><attribute id='wit'/><relation id='likes'/></kind>"        \
    "<character id='al' kind='k'><start name='wit' value='1'/></character>"  \
    "<character id='bo' kind='k'><start name='wit' value='3'/></character>"  \
    "<character id='me' kind='k' player='true'><start name='wit' value='2'/></character>"

#define SOLO(id)                                                                   \
    "<scene id='" id "' root='" id "_'><role name='friend'/><action id='" id "_'>" \
    "<narrate>" id " {friend}</narrate></action></scene>"
#define WITTIEST "score='target.wit'"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TroupeDirection, troupe_direction_free)

/* Runs so many more ticks, and expects these new lines. */
#define EXPECT(rig, ticks, expected)                                \
    G_STMT_START                                                    \
    {                                                               \
        rig_run_to(rig, troupe_world_tick((rig)->world) + (ticks)); \
        g_assert_cmpstr((rig)->faults->str, ==, "");                \
        g_assert_cmpstr((rig)->lines->str, ==, expected);           \
        g_string_truncate((rig)->lines, 0);                         \
    }                                                               \
    G_STMT_END

/* The contents come after PEOPLE. */
Rig *direct_by(const char *contents, const TroupeWorldDef *def);
Rig *direct(const char *contents);
void set_flag(Rig *rig, bool value);
void set_wit(Rig *rig, const char *who, double wit);
void knock(Rig *rig);
TroupeBeat beat_of(Rig *rig, guint index);
RhReport *rehearse(Rig *rig, guint64 first, guint64 runs, guint jobs);
/* Loads its save into the story with that replacement made. */
Rig *edit(Rig *rig, const char *contents, const char *from, const char *to);
Rig *open_ferry(const TroupeWorldDef *def);

void add_starting_tests(void);
void add_casting_tests(void);
void add_arc_tests(void);
void add_peaks_tests(void);
void add_mixing_tests(void);
void add_plots_tests(void);
void add_checks_tests(void);
void add_properties_tests(void);
void add_reports_tests(void);
void add_safeguards_tests(void);
void add_random_tests(void);
void add_endings_tests(void);
void add_contests_tests(void);
void add_onlookers_tests(void);
