# Without locations, a translation changes only where its messages do.
xgettext_args = [
  '--from-code=UTF-8',
  '--no-location',
  '--add-comments=Translators',
  '--keyword=_',
  '--keyword=N_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=g_dngettext:2,3',
]
translations = import('i18n').gettext(meson.project_name(), args: xgettext_args)
