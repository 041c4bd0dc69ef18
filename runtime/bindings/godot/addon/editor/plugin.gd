@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const Source := preload("../source.gd")

var _importer := Importer.new()


func _init() -> void:
	var timer := Timer.new()
	timer.wait_time = 2
	timer.autostart = true
	timer.timeout.connect(_importer.retry)
	add_child(timer)


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(Source.SETTING):
		settings.set_setting(Source.SETTING, "")
	settings.set_initial_value(Source.SETTING, "", false)
	settings.add_property_info(
		{"name": Source.SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})
	add_import_plugin(_importer)


func _exit_tree() -> void:
	remove_import_plugin(_importer)
