#include "stage.h"

Rig *direct_by(const char *contents, const TroupeWorldDef *def)
{
    g_autofree char *story = g_strconcat(PEOPLE, contents, NULL);
    Rig *rig = rig_new(story, def);
    troupe_world_listen(rig->world, TROUPE_EVENT_DIRECTION, true);
    return rig;
}

Rig *direct(const char *contents)
{
    return direct_by(contents, NULL);
}

void set_flag(Rig *rig, bool value)
{
    g_assert_true(troupe_world_set_bool(rig->world, TROUPE_NOBODY, "flag", value));
}

void set_wit(Rig *rig, const char *who, double wit)
{
    g_assert_true(troupe_world_set_number(rig->world, rig_who(rig, who), "wit", 0, wit));
}

void knock(Rig *rig)
{
    g_assert_true(troupe_world_send(rig->world, "knock", TROUPE_NOBODY, TROUPE_NOBODY));
}

TroupeBeat beat_of(Rig *rig, guint index)
{
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    return direction->beats[index];
}

RhReport *rehearse(Rig *rig, guint64 first, guint64 runs, guint jobs)
{
    RhReport *report = rh_report_new(rig->story, doc_check_export(rig->check), 80);
    g_assert_true(rh_rehearse(report, &(RhPlan){{first, runs}, jobs}, NULL, NULL));
    return report;
}

Rig *edit(Rig *rig, const char *contents, const char *from, const char *to)
{
    g_autoptr(GString) text = g_string_new(contents);
    g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    Rig *edited = direct(text->str);
    const char *save = troupe_world_save(rig->world);
    g_assert_true(troupe_world_load(edited->world, save, strlen(save)));
    return edited;
}

Rig *open_ferry(const TroupeWorldDef *def)
{
    Rig *rig =
        rig_open(support_open(support_read(support_source("samples/director-2.troupe"))), def);
    troupe_world_listen(rig->world, TROUPE_EVENT_DIRECTION, true);
    return rig;
}
