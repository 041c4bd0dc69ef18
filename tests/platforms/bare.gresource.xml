<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/troupe/Page">
    <file>package.json</file>
  </gresource>
</gresources>
