<?xml version="1.0" encoding="UTF-8"?>
<tileset name="a" tilewidth="16" tileheight="24" objectalignment="top"><tileoffset x="1" y="-2"/><image source="a.png" trans="ff00ff" width="32" height="48"/>
<tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/><property name="chatConfig">{
}</property></properties><objectgroup><object x="1" y="2" width="3" height="4"><ellipse/></object><object x="4" y="4"><polygon points="0,0 8,0 -2,6.5"/></object></objectgroup>
<animation><frame tileid="3" duration="100"/></animation></tile></tileset>
