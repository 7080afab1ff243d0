<?xml version="1.0" encoding="utf-8"?>
<DotNetCliTool Version="2">
  <Commands>
    <Command Name="contract-lens" EntryPoint="contract-lens" Runner="executable" />
  </Commands>
</DotNetCliTool>
