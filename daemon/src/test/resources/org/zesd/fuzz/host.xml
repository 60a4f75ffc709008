<topology version="2.0">
<object type="Machine" cpuset="0x3" allowed_cpuset="0x3" nodeset="0x3" gp_index="1">
<info name="DMIBoardSerial" value="s"/>
<object type="Package" cpuset="0x1" nodeset="0x1" gp_index="2">
<object type="NUMANode" os_index="0" cpuset="0x1" nodeset="0x1" gp_index="3"/>
<object type="Bridge" bridge_type="0-1" bridge_pci="0000:[18-19]">
<object type="PCIDev" gp_index="4" pci_busid="0000:18:00.0" pci_type="0380 [8086:0bd6] [8086:0000] 2f">
<object type="OSDev" name="ze7" subtype="LevelZero" osdev_type="5"/>
</object>
<object type="PCIDev" pci_busid="0000:19:00.0" pci_type="0200 [8086:1521] [8086:0000] 01">
<object type="OSDev" name="hsn0" osdev_type="2"/>
</object>
</object>
</object>
<object type="NUMANode" os_index="1" cpuset="0x2" nodeset="0x2" gp_index="7"/>
</object>
<distances2 type="NUMANode" nbobjs="2" kind="5" indexing="os">
<indexes length="4">0 1 </indexes>
<u64values length="12">10 21 21 10 </u64values>
</distances2>
</topology>
