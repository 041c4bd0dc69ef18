datadir = get_option('datadir')
install_subdir('examples', install_dir: datadir / 'troupe')

if build_editor
  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data(app_id + '.desktop', install_dir: datadir / 'applications')
endif
