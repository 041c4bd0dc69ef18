#include "cli/switches.h"

#include "core/modules/module.h"

struct CliSwitches {
    GPtrArray *all;  /* Of EdSwitch. */
    gboolean *given; /* By those. */
    GArray *entries;
};

CliSwitches *cli_switches_new(void)
{
    CliSwitches *self = g_new(CliSwitches, 1);
    self->all = g_ptr_array_new();
    ED_FOR_MODULES (module, switches)
        for (const EdSwitch *one = module->switches; one->name; one++)
            g_ptr_array_add(self->all, (gpointer)one);
    self->given = g_new0(gboolean, self->all->len);
    self->entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    return self;
}

void cli_switches_free(CliSwitches *self)
{
    g_ptr_array_unref(self->all);
    g_array_unref(self->entries);
    g_free(self->given);
    g_free(self);
}

const GOptionEntry *cli_switches_after(CliSwitches *self, const GOptionEntry *options)
{
    for (; options->long_name; options++)
        g_array_append_vals(self->entries, options, 1);
    for (guint i = 0; i < self->all->len; i++) {
        const EdSwitch *one = self->all->pdata[i];
        const GOptionEntry entry = {one->name, .arg = G_OPTION_ARG_NONE, &self->given[i],
                                    one->description};
        g_array_append_val(self->entries, entry);
    }
    return &g_array_index(self->entries, GOptionEntry, 0);
}

void cli_switches_apply(const CliSwitches *self, const TroupeStory *story)
{
    for (guint i = 0; i < self->all->len; i++)
        if (self->given[i])
            ((const EdSwitch *)self->all->pdata[i])->apply((TroupeStory *)story);
}

char *cli_switches_spell(const CliSwitches *self)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < self->all->len; i++)
        if (self->given[i])
            g_string_append_printf(text, " --%s", ((const EdSwitch *)self->all->pdata[i])->name);
    return g_string_free(text, FALSE);
}
