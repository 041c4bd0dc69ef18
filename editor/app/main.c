#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/application.h"

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_set_application_name(_("Troupe"));

    g_autoptr(EdApplication) application = ed_application_new(argv[0]);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
