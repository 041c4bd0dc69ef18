@tool
extends EditorImportPlugin

const Source := preload("../source.gd")

# Of each story's files, as it was last imported.
var _checksums := {}


func _get_importer_name() -> String:
	return "troupe.story"


func _get_visible_name() -> String:
	return "Troupe Story"


func _get_recognized_extensions() -> PackedStringArray:
	return ["troupe"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _can_import_threaded() -> bool:
	return false


# A story with errors still imports, with its errors, so that the scenes that use it keep opening.
func _import(path: String, save_path: String, _options: Dictionary, _variants: Array[String],
		_generated: Array[String]) -> Error:
	var story := TroupeStory.new()
	if Source.is_part(path):
		story.errors = "%s is a part. Use the story that includes it." % path
		_import_stories_of(path, EditorInterface.get_resource_filesystem().get_filesystem())
	else:
		_checksums[path] = Source.checksum(Source.files_of(path))
		var command := _find_command()
		var found := Source.read(path, command)
		story.take(found)
		_note_wait(path, command, found.lacks_command)
		if story.errors:
			push_error(story.errors)
			# The Output is closed at first.
			EditorInterface.get_editor_toaster().push_toast(story.errors if found.lacks_command
				else "%s has errors. The Output lists them." % path, EditorToaster.SEVERITY_ERROR)
	return ResourceSaver.save(story, save_path + ".res", ResourceSaver.FLAG_COMPRESS)


## Imports the stories that have lacked the command, once there is another to try.
func retry() -> void:
	var waiting := _waiting()
	var files := EditorInterface.get_resource_filesystem()
	if waiting.is_empty() or files.is_scanning():
		return
	var command := _find_command()
	var paths := waiting.keys().filter(func(path: String) -> bool:
		return waiting[path] != _version_of(command) and FileAccess.file_exists(path))
	if paths:
		files.reimport_files(paths)


func _find_command() -> String:
	return Source.find_command(EditorInterface.get_editor_settings().get_setting(Source.SETTING))


func _version_of(command: String) -> String:
	var exists := command and FileAccess.file_exists(command)
	return "%s %d" % [command, FileAccess.get_modified_time(command)] if exists else ""


# For each story, the command that would not run. It outlasts the editor.
func _waiting() -> Dictionary:
	return EditorInterface.get_editor_settings().get_project_metadata("troupe", "waiting", {})


func _note_wait(path: String, command: String, waits: bool) -> void:
	var waiting := _waiting().duplicate()
	if waits:
		waiting[path] = _version_of(command)
	elif not waiting.erase(path):
		return
	EditorInterface.get_editor_settings().set_project_metadata("troupe", "waiting", waiting)


# Godot does not know that a story changes with its parts.
func _import_stories_of(part: String, folder: EditorFileSystemDirectory) -> void:
	for i in folder.get_file_count():
		var path := folder.get_file_path(i)
		if path.get_extension() == "troupe" and not Source.is_part(path):
			var files := Source.files_of(path)
			if part in files and _checksums.get(path) != Source.checksum(files):
				append_import_external_resource(path)
	for i in folder.get_subdir_count():
		_import_stories_of(part, folder.get_subdir(i))
