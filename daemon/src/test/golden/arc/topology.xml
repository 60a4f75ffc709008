<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" allowed_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" allowed_nodeset="0x00000001" gp_index="1">
    <info name="HostName" value="simulated-arc"/>
    <info name="OSName" value="Linux"/>
    <info name="Architecture" value="x86_64"/>
    <info name="ZesdHierarchy" value="COMPOSITE"/>
    <info name="ZesdOrdinals" value="core"/>
    <info name="ZesdSimulated" value="1"/>
    <object type="Package" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="2">
      <info name="CPUModel" value="Simulated desktop CPU"/>
      <object type="NUMANode" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3" local_memory="68719476736"/>
      <object type="L3Cache" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="4" cache_associativity="0" cache_linesize="64" cache_size="31457280" cache_type="0" depth="3">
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
    <object type="Bridge" gp_index="29" bridge_pci="0000:[00-09]" bridge_type="0-1" depth="0">
      <object type="Bridge" gp_index="30" bridge_pci="0000:[01-03]" bridge_type="1-1" depth="1" pci_busid="0000:00:01.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
        <object type="Bridge" gp_index="31" bridge_pci="0000:[02-03]" bridge_type="1-1" depth="2" pci_busid="0000:01:00.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="32" bridge_pci="0000:[03-03]" bridge_type="1-1" depth="3" pci_busid="0000:02:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="PCIDev" gp_index="33" pci_busid="0000:03:00.0" pci_link_speed="31.507692" pci_type="0300 [8086:56a0] [0000:0000] 08">
              <info name="PCIDevice" value="DG2 [Arc A770]"/>
              <object type="OSDev" gp_index="34" name="card1" osdev_type="1"/>
              <object type="OSDev" gp_index="35" name="renderD129" osdev_type="1"/>
              <object type="OSDev" gp_index="48" name="ze0" subtype="LevelZero" osdev_type="5">
                <info name="Backend" value="LevelZero"/>
                <info name="LevelZeroDriverIndex" value="1"/>
                <info name="LevelZeroDriverDeviceIndex" value="0"/>
                <info name="LevelZeroDeviceType" value="GPU"/>
                <info name="LevelZeroNumSlices" value="8"/>
                <info name="LevelZeroNumSubslicesPerSlice" value="4"/>
                <info name="LevelZeroNumEUsPerSubslice" value="16"/>
                <info name="LevelZeroNumThreadsPerEU" value="8"/>
                <info name="LevelZeroUUID" value="8680a056080000000300000000000000"/>
                <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                <info name="LevelZeroModel" value="Intel(R) Arc(TM) A770 Graphics"/>
                <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                <info name="LevelZeroCQGroups" value="2"/>
                <info name="LevelZeroCQGroup0" value="1*0x7"/>
                <info name="LevelZeroCQGroup1" value="1*0x2"/>
                <info name="LevelZeroMemorySize" value="16678912"/>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="PCIDev" gp_index="36" pci_busid="0000:00:02.0" pci_link_speed="0.000000" pci_type="0300 [8086:4680] [0000:0000] 0c">
        <info name="PCIDevice" value="AlderLake-S GT1 [UHD Graphics 770]"/>
        <object type="OSDev" gp_index="37" name="card0" osdev_type="1"/>
        <object type="OSDev" gp_index="38" name="renderD128" osdev_type="1"/>
        <object type="OSDev" gp_index="50" name="ze2" subtype="LevelZero" osdev_type="5">
          <info name="Backend" value="LevelZero"/>
          <info name="LevelZeroDriverIndex" value="2"/>
          <info name="LevelZeroDriverDeviceIndex" value="0"/>
          <info name="LevelZeroDeviceType" value="GPU"/>
          <info name="LevelZeroNumSlices" value="1"/>
          <info name="LevelZeroNumSubslicesPerSlice" value="2"/>
          <info name="LevelZeroNumEUsPerSubslice" value="16"/>
          <info name="LevelZeroNumThreadsPerEU" value="7"/>
          <info name="LevelZeroUUID" value="868080460c0000000002000000000000"/>
          <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
          <info name="LevelZeroModel" value="Intel(R) UHD Graphics 770"/>
          <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
          <info name="LevelZeroCQGroups" value="2"/>
          <info name="LevelZeroCQGroup0" value="1*0x7"/>
          <info name="LevelZeroCQGroup1" value="1*0x2"/>
        </object>
      </object>
      <object type="Bridge" gp_index="39" bridge_pci="0000:[06-08]" bridge_type="1-1" depth="1" pci_busid="0000:00:06.0" pci_link_speed="15.753846" pci_type="0604 [8086:0000] [0000:0000] 00">
        <object type="Bridge" gp_index="40" bridge_pci="0000:[07-08]" bridge_type="1-1" depth="2" pci_busid="0000:06:00.0" pci_link_speed="15.753846" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="41" bridge_pci="0000:[08-08]" bridge_type="1-1" depth="3" pci_busid="0000:07:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="PCIDev" gp_index="42" pci_busid="0000:08:00.0" pci_link_speed="15.753846" pci_type="0300 [8086:e20b] [0000:0000] 00">
              <info name="PCIDevice" value="Battlemage G21 [Arc B580]"/>
              <object type="OSDev" gp_index="43" name="card2" osdev_type="1"/>
              <object type="OSDev" gp_index="44" name="renderD130" osdev_type="1"/>
              <object type="OSDev" gp_index="49" name="ze1" subtype="LevelZero" osdev_type="5">
                <info name="Backend" value="LevelZero"/>
                <info name="LevelZeroDriverIndex" value="0"/>
                <info name="LevelZeroDriverDeviceIndex" value="0"/>
                <info name="LevelZeroDeviceType" value="GPU"/>
                <info name="LevelZeroNumSlices" value="5"/>
                <info name="LevelZeroNumSubslicesPerSlice" value="4"/>
                <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                <info name="LevelZeroNumThreadsPerEU" value="8"/>
                <info name="LevelZeroUUID" value="86800be2000000000800000000000000"/>
                <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                <info name="LevelZeroModel" value="Intel(R) Arc(TM) B580 Graphics"/>
                <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                <info name="LevelZeroCQGroups" value="2"/>
                <info name="LevelZeroCQGroup0" value="1*0x7"/>
                <info name="LevelZeroCQGroup1" value="1*0x2"/>
                <info name="LevelZeroMemorySize" value="12509184"/>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="45" bridge_pci="0000:[09-09]" bridge_type="1-1" depth="1" pci_busid="0000:00:1c.0" pci_link_speed="0.500000" pci_type="0604 [8086:0000] [0000:0000] 00">
        <object type="PCIDev" gp_index="46" pci_busid="0000:09:00.0" pci_link_speed="0.500000" pci_type="0200 [8086:125c] [0000:0000] 04">
          <info name="PCIDevice" value="Ethernet Controller"/>
          <object type="OSDev" gp_index="47" name="eth0" osdev_type="2"/>
        </object>
      </object>
    </object>
  </object>
</topology>
