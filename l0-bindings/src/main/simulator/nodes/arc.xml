<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" allowed_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" allowed_nodeset="0x00000001" gp_index="1">
    <info name="HostName" value="simulated-arc"/>
    <info name="OSName" value="Linux"/>
    <info name="Architecture" value="x86_64"/>
    <object type="Package" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="2">
      <info name="CPUModel" value="Simulated desktop CPU"/>
      <object type="NUMANode" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3" local_memory="68719476736"/>
      <object type="L3Cache" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="4" cache_size="31457280" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="Core" os_index="0" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="5">
          <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="6"/>
          <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="7"/>
        </object>
        <object type="Core" os_index="1" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="8">
          <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="9"/>
          <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="10"/>
        </object>
        <object type="Core" os_index="2" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="11">
          <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="12"/>
          <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="13"/>
        </object>
        <object type="Core" os_index="3" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="14">
          <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="15"/>
          <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="16"/>
        </object>
        <object type="Core" os_index="4" cpuset="0x00000300" complete_cpuset="0x00000300" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="17">
          <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="18"/>
          <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="19"/>
        </object>
        <object type="Core" os_index="5" cpuset="0x00000c00" complete_cpuset="0x00000c00" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="20">
          <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="21"/>
          <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="22"/>
        </object>
        <object type="Core" os_index="6" cpuset="0x00003000" complete_cpuset="0x00003000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="23">
          <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="24"/>
          <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="25"/>
        </object>
        <object type="Core" os_index="7" cpuset="0x0000c000" complete_cpuset="0x0000c000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="26">
          <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="27"/>
          <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="28"/>
        </object>
      </object>
    </object>
    <object type="Bridge" gp_index="29" bridge_type="0-1" depth="0" bridge_pci="0000:[00-09]">
      <object type="Bridge" gp_index="30" bridge_type="1-1" depth="1" bridge_pci="0000:[01-03]" pci_busid="0000:00:01.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="31.507692">
        <object type="Bridge" gp_index="31" bridge_type="1-1" depth="2" bridge_pci="0000:[02-03]" pci_busid="0000:01:00.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="31.507692">
          <object type="Bridge" gp_index="32" bridge_type="1-1" depth="3" bridge_pci="0000:[03-03]" pci_busid="0000:02:01.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="0.250000">
            <object type="PCIDev" gp_index="33" pci_busid="0000:03:00.0" pci_type="0300 [8086:56a0] [0000:0000] 08" pci_link_speed="0.250000">
              <info name="PCIDevice" value="DG2 [Arc A770]"/>
              <object type="OSDev" gp_index="34" name="card1" osdev_type="1"/>
              <object type="OSDev" gp_index="35" name="renderD129" osdev_type="1"/>
            </object>
          </object>
        </object>
      </object>
      <object type="PCIDev" gp_index="36" pci_busid="0000:00:02.0" pci_type="0300 [8086:4680] [0000:0000] 0c" pci_link_speed="0.000000">
        <info name="PCIDevice" value="AlderLake-S GT1 [UHD Graphics 770]"/>
        <object type="OSDev" gp_index="37" name="card0" osdev_type="1"/>
        <object type="OSDev" gp_index="38" name="renderD128" osdev_type="1"/>
      </object>
      <object type="Bridge" gp_index="39" bridge_type="1-1" depth="1" bridge_pci="0000:[06-08]" pci_busid="0000:00:06.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="15.753846">
        <object type="Bridge" gp_index="40" bridge_type="1-1" depth="2" bridge_pci="0000:[07-08]" pci_busid="0000:06:00.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="15.753846">
          <object type="Bridge" gp_index="41" bridge_type="1-1" depth="3" bridge_pci="0000:[08-08]" pci_busid="0000:07:01.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="0.250000">
            <object type="PCIDev" gp_index="42" pci_busid="0000:08:00.0" pci_type="0300 [8086:e20b] [0000:0000] 00" pci_link_speed="0.250000">
              <info name="PCIDevice" value="Battlemage G21 [Arc B580]"/>
              <object type="OSDev" gp_index="43" name="card2" osdev_type="1"/>
              <object type="OSDev" gp_index="44" name="renderD130" osdev_type="1"/>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="45" bridge_type="1-1" depth="1" bridge_pci="0000:[09-09]" pci_busid="0000:00:1c.0" pci_type="0604 [8086:0000] [0000:0000] 00" pci_link_speed="0.500000">
        <object type="PCIDev" gp_index="46" pci_busid="0000:09:00.0" pci_type="0200 [8086:125c] [0000:0000] 04" pci_link_speed="0.500000">
          <info name="PCIDevice" value="Ethernet Controller"/>
          <object type="OSDev" gp_index="47" name="eth0" osdev_type="2"/>
        </object>
      </object>
    </object>
  </object>
</topology>
