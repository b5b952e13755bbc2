<?xml version="1.0" encoding="UTF-8"?>
<!-- The classes of hearsay.tiled-project, in the form that Tiled 1.8 reads. -->
<objecttypes>
 <objecttype name="npc" color="#e0b040">
  <property name="behaviour" type="string" propertytype="Behaviour" default="still"/>
  <property name="chatConfig" type="file" default=""/>
  <property name="displayName" type="string" default=""/>
  <property name="entry" type="string" default=""/>
  <property name="exit" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="glow" type="color" default=""/>
  <property name="lastPose" type="string" default=""/>
  <property name="portrait" type="file" default=""/>
  <property name="pose" type="string" default=""/>
  <property name="presentIf" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="solid" type="bool" default="true"/>
  <property name="sprite" type="file" default=""/>
  <property name="trigger" type="string" propertytype="Trigger" default="touch"/>
 </objecttype>
 <objecttype name="monster" color="#d04848">
  <property name="behaviour" type="string" propertytype="Behaviour" default="still"/>
  <property name="chatConfig" type="file" default=""/>
  <property name="displayName" type="string" default=""/>
  <property name="entry" type="string" default=""/>
  <property name="exit" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="glow" type="color" default=""/>
  <property name="lastPose" type="string" default=""/>
  <property name="portrait" type="file" default=""/>
  <property name="pose" type="string" default=""/>
  <property name="presentIf" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="solid" type="bool" default="true"/>
  <property name="sprite" type="file" default=""/>
  <property name="trigger" type="string" propertytype="Trigger" default="touch"/>
 </objecttype>
 <objecttype name="prop" color="#9a7b55">
  <property name="behaviour" type="string" propertytype="Behaviour" default="still"/>
  <property name="chatConfig" type="file" default=""/>
  <property name="displayName" type="string" default=""/>
  <property name="entry" type="string" default=""/>
  <property name="exit" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="glow" type="color" default=""/>
  <property name="lastPose" type="string" default=""/>
  <property name="portrait" type="file" default=""/>
  <property name="pose" type="string" default=""/>
  <property name="presentIf" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="solid" type="bool" default="true"/>
  <property name="sprite" type="file" default=""/>
  <property name="trigger" type="string" propertytype="Trigger" default="touch"/>
 </objecttype>
 <objecttype name="door" color="#4890e0">
  <property name="presentIf" type="string" default=""/>
  <property name="spawn" type="string" default=""/>
  <property name="to" type="file" default=""/>
 </objecttype>
 <objecttype name="spawn" color="#58c060">
 </objecttype>
 <objecttype name="solid" color="#707078">
 </objecttype>
 <objecttype name="mark" color="#c070d0">
 </objecttype>
 <objecttype name="light" color="#ffd970">
  <property name="color" type="color" default="#ffb8802f"/>
 </objecttype>
</objecttypes>
