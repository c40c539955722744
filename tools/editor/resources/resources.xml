<?xml version="1.0" encoding="UTF-8"?>
<!-- Libadwaita loads the style and the icons from the path that the application's ID gives. -->
<gresources>
  <gresource prefix="/audio/segue/Editor">
    <file>style.css</file>
    <file>icons/audio.segue.Editor.svg</file>
    <file alias="icons/scalable/actions/segue-mixer-symbolic.svg">icons/segue-mixer-symbolic.svg</file>
    <file alias="icons/scalable/actions/segue-source-symbolic.svg">icons/segue-source-symbolic.svg</file>
  </gresource>
</gresources>
