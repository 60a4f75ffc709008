<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x00000fff" complete_cpuset="0x00000fff" allowed_cpuset="0x00000fff" nodeset="0x00000001" complete_nodeset="0x00000001" allowed_nodeset="0x00000001" gp_index="1">
    <info name="HostName" value="simulated-laptop"/>
    <info name="OSName" value="Linux"/>
    <info name="Architecture" value="x86_64"/>
    <info name="ZesdHierarchy" value="COMPOSITE"/>
    <info name="ZesdOrdinals" value="core"/>
    <info name="ZesdSimulated" value="1"/>
    <object type="Package" os_index="0" cpuset="0x00000fff" complete_cpuset="0x00000fff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="2">
      <info name="CPUModel" value="Simulated laptop CPU"/>
      <object type="NUMANode" os_index="0" cpuset="0x00000fff" complete_cpuset="0x00000fff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3" local_memory="34359738368"/>
      <object type="L3Cache" cpuset="0x00000fff" complete_cpuset="0x00000fff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="4" cache_associativity="0" cache_linesize="64" cache_size="25165824" cache_type="0" depth="3">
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
      </object>
    </object>
    <object type="Bridge" gp_index="23" bridge_pci="0000:[00-00]" bridge_type="0-1" depth="0">
      <object type="PCIDev" gp_index="24" pci_busid="0000:00:02.0" pci_link_speed="0.000000" pci_type="0300 [8086:7d55] [0000:0000] 08">
        <info name="PCIDevice" value="Meteor Lake-P [Intel Arc Graphics]"/>
        <object type="OSDev" gp_index="25" name="card0" osdev_type="1"/>
        <object type="OSDev" gp_index="26" name="renderD128" osdev_type="1"/>
        <object type="OSDev" gp_index="30" name="ze0" subtype="LevelZero" osdev_type="5">
          <info name="Backend" value="LevelZero"/>
          <info name="LevelZeroDriverIndex" value="0"/>
          <info name="LevelZeroDriverDeviceIndex" value="0"/>
          <info name="LevelZeroDeviceType" value="GPU"/>
          <info name="LevelZeroNumSlices" value="2"/>
          <info name="LevelZeroNumSubslicesPerSlice" value="4"/>
          <info name="LevelZeroNumEUsPerSubslice" value="16"/>
          <info name="LevelZeroNumThreadsPerEU" value="8"/>
          <info name="LevelZeroUUID" value="8680557d080000000002000000000000"/>
          <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
          <info name="LevelZeroModel" value="Intel(R) Arc(TM) Graphics"/>
          <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
          <info name="LevelZeroCQGroups" value="2"/>
          <info name="LevelZeroCQGroup0" value="1*0x7"/>
          <info name="LevelZeroCQGroup1" value="1*0x2"/>
        </object>
      </object>
      <object type="PCIDev" gp_index="27" pci_busid="0000:00:0b.0" pci_link_speed="0.000000" pci_type="1200 [8086:7d1d] [0000:0000] 04">
        <info name="PCIDevice" value="Meteor Lake NPU"/>
      </object>
      <object type="PCIDev" gp_index="28" pci_busid="0000:00:14.3" pci_link_speed="0.000000" pci_type="0280 [8086:7e40] [0000:0000] 20">
        <info name="PCIDevice" value="Wireless Controller"/>
        <object type="OSDev" gp_index="29" name="wlan0" osdev_type="2"/>
      </object>
    </object>
    <object type="OSDev" gp_index="31" name="ze1" subtype="LevelZero" osdev_type="5">
      <info name="Backend" value="LevelZero"/>
      <info name="LevelZeroDriverIndex" value="1"/>
      <info name="LevelZeroDriverDeviceIndex" value="0"/>
      <info name="LevelZeroDeviceType" value="VPU"/>
      <info name="LevelZeroNumSlices" value="0"/>
      <info name="LevelZeroNumSubslicesPerSlice" value="0"/>
      <info name="LevelZeroNumEUsPerSubslice" value="0"/>
      <info name="LevelZeroNumThreadsPerEU" value="0"/>
      <info name="LevelZeroUUID" value="86807a6573642d73696d2d6e70750000"/>
      <info name="LevelZeroVendor" value="INTEL"/>
      <info name="LevelZeroModel" value="Intel(R) AI Boost"/>
      <info name="LevelZeroBrand" value="NPU"/>
      <info name="LevelZeroCQGroups" value="1"/>
      <info name="LevelZeroCQGroup0" value="1*0x7"/>
    </object>
  </object>
</topology>
