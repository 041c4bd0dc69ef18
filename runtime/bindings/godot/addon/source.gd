@tool
## Reads a .troupe file through the troupe command. A shipped game never does.

const SETTING := "troupe/import/command"
# The editor's settings are out of a running game's reach, so it is told here.
const _NOTED_COMMAND := "res://.godot/troupe-command.txt"
const _STORY_HAS_ERRORS := 1


## The one that is chosen, or installed, or else the add-on's own. Empty if there is none.
static func find_command(chosen := "") -> String:
	if Engine.is_editor_hint():
		FileAccess.open(_NOTED_COMMAND, FileAccess.WRITE).store_string(chosen)
	elif FileAccess.file_exists(_NOTED_COMMAND):
		chosen = FileAccess.get_file_as_string(_NOTED_COMMAND)
	if chosen:
		return chosen
	var is_windows := OS.has_feature("windows")
	var folders := OS.get_environment("PATH").split(";" if is_windows else ":", false)
	folders.append(_installed_folder().path_join("bin"))
	folders.append(ProjectSettings.globalize_path("res://addons/troupe/bin"))
	for folder in folders:
		var path := folder.path_join("troupe.exe" if is_windows else "troupe")
		if path.is_absolute_path() and FileAccess.file_exists(path):
			return path
	return ""


## What [method TroupeStory.take] takes, and whether it `lacks_command`. It may be called on any thread.
static func read(path: String, command: String) -> Dictionary:
	var found := {"source": path, "json": "", "errors": "", "lacks_command": false}
	found.clips = _root_of(path).get("clips", "voice")
	var output := ProjectSettings.globalize_path(
		"res://.godot/troupe-%d-%d.json" % [OS.get_process_id(), OS.get_thread_caller_id()])
	var ending := _run(command, ["export", ProjectSettings.globalize_path(path), "-o", output])
	if FileAccess.file_exists(output):
		found.json = FileAccess.get_file_as_string(output)
		DirAccess.remove_absolute(output)
	elif ending.status == _STORY_HAS_ERRORS and ending.said:
		found.errors = "\n".join(Array(ending.said.split("\n")).filter(
			func(line: String) -> bool: return ": warning: " not in line))
	else:
		found.lacks_command = true
		found.errors = ("%s cannot be imported without Troupe. Install it, or choose its troupe command "
			+ "in Editor Settings > Troupe > Import. The story then imports by itself.") % path
		if command:
			found.errors += ("\n%s could not be run. %s" % [command, ending.said]).strip_edges(false)
	return found


static func is_part(path: String) -> bool:
	return _root_of(path).get("<") == "part"


## The story's own file and those that it includes.
static func files_of(story: String) -> PackedStringArray:
	var files := PackedStringArray([story])
	var next := 0
	while next < files.size():
		var xml := _open(files[next])
		while xml and xml.read() == OK:
			if xml.get_node_type() == XMLParser.NODE_ELEMENT and xml.get_node_name() == "include":
				var file := xml.get_named_attribute_value_safe("file")
				var path := files[next].get_base_dir().path_join(file).simplify_path()
				if path not in files:
					files.append(path)
		next += 1
	return files


## Files' times would miss a second save within a second.
static func checksum(files: PackedStringArray) -> String:
	return " ".join(Array(files).map(FileAccess.get_md5))


# Troupe's installer for Windows notes it. "reg query" would garble a name outside the code page.
static func _installed_folder() -> String:
	var note := OS.get_environment("LOCALAPPDATA").path_join("troupe/installed.txt")
	if not note.is_absolute_path() or not FileAccess.file_exists(note):
		return ""
	return FileAccess.get_file_as_bytes(note).get_string_from_utf16()


# The first element's attributes, and its name under "<".
static func _root_of(path: String) -> Dictionary:
	var xml := _open(path)
	while xml and xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_ELEMENT:
			var root := {"<": xml.get_node_name()}
			for i in xml.get_attribute_count():
				root[xml.get_attribute_name(i)] = xml.get_attribute_value(i)
			return root
	return {}


# Null for a file that is missing, or empty as it is in the middle of some programs' saving.
static func _open(path: String) -> XMLParser:
	var bytes := FileAccess.get_file_as_bytes(path)
	var xml := XMLParser.new()
	return xml if bytes and xml.open_buffer(bytes) == OK else null


# Gives its status and standard error. OS.execute would hand the file's name to a shell.
static func _run(command: String, arguments: PackedStringArray) -> Dictionary:
	var exists := command and FileAccess.file_exists(command)
	var process := OS.execute_with_pipe(command, arguments, false) if exists else {}
	if process.is_empty():
		return {"status": -1, "said": ""}
	var said := PackedByteArray()
	var is_running := true
	while true:
		var more: PackedByteArray = process.stderr.get_buffer(4096)
		said.append_array(more)
		if more.is_empty():
			if not is_running:
				break
			OS.delay_msec(5)
			is_running = OS.is_process_running(process.pid)
	return {"status": OS.get_process_exit_code(process.pid),
		"said": said.get_string_from_utf8().strip_edges()}
