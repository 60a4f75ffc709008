<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x0000ffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" complete_cpuset="0x0000ffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" allowed_cpuset="0x0000ffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" nodeset="0x0000000f" complete_nodeset="0x0000000f" allowed_nodeset="0x0000000f" gp_index="1">
    <info name="HostName" value="simulated-aurora"/>
    <info name="OSName" value="Linux"/>
    <info name="Architecture" value="x86_64"/>
    <info name="ZesdHierarchy" value="COMPOSITE"/>
    <info name="ZesdOrdinals" value="core"/>
    <info name="ZesdSimulated" value="1"/>
    <object type="Package" os_index="0" cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" complete_cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="2">
      <info name="CPUModel" value="Intel(R) Xeon(R) CPU Max 9470C"/>
      <object type="NUMANode" os_index="0" cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" complete_cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3" local_memory="540566093824"/>
      <object type="NUMANode" os_index="2" cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" complete_cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="4" subtype="HBM" local_memory="68719476736"/>
      <object type="L3Cache" cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" complete_cpuset="0x0fffffff,0xffffff00,,0x000fffff,0xffffffff" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="5" cache_associativity="0" cache_linesize="64" cache_size="110100480" cache_type="0" depth="3">
        <object type="Core" os_index="0" cpuset="0x00000100,,,0x00000001" complete_cpuset="0x00000100,,,0x00000001" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="6">
          <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="7"/>
          <object type="PU" os_index="104" cpuset="0x00000100,,,0x0" complete_cpuset="0x00000100,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="8"/>
        </object>
        <object type="Core" os_index="1" cpuset="0x00000200,,,0x00000002" complete_cpuset="0x00000200,,,0x00000002" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="9">
          <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="10"/>
          <object type="PU" os_index="105" cpuset="0x00000200,,,0x0" complete_cpuset="0x00000200,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="11"/>
        </object>
        <object type="Core" os_index="2" cpuset="0x00000400,,,0x00000004" complete_cpuset="0x00000400,,,0x00000004" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="12">
          <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="13"/>
          <object type="PU" os_index="106" cpuset="0x00000400,,,0x0" complete_cpuset="0x00000400,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="14"/>
        </object>
        <object type="Core" os_index="3" cpuset="0x00000800,,,0x00000008" complete_cpuset="0x00000800,,,0x00000008" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="15">
          <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="16"/>
          <object type="PU" os_index="107" cpuset="0x00000800,,,0x0" complete_cpuset="0x00000800,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="17"/>
        </object>
        <object type="Core" os_index="4" cpuset="0x00001000,,,0x00000010" complete_cpuset="0x00001000,,,0x00000010" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="18">
          <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="19"/>
          <object type="PU" os_index="108" cpuset="0x00001000,,,0x0" complete_cpuset="0x00001000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="20"/>
        </object>
        <object type="Core" os_index="5" cpuset="0x00002000,,,0x00000020" complete_cpuset="0x00002000,,,0x00000020" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="21">
          <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="22"/>
          <object type="PU" os_index="109" cpuset="0x00002000,,,0x0" complete_cpuset="0x00002000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="23"/>
        </object>
        <object type="Core" os_index="6" cpuset="0x00004000,,,0x00000040" complete_cpuset="0x00004000,,,0x00000040" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="24">
          <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="25"/>
          <object type="PU" os_index="110" cpuset="0x00004000,,,0x0" complete_cpuset="0x00004000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="26"/>
        </object>
        <object type="Core" os_index="7" cpuset="0x00008000,,,0x00000080" complete_cpuset="0x00008000,,,0x00000080" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="27">
          <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="28"/>
          <object type="PU" os_index="111" cpuset="0x00008000,,,0x0" complete_cpuset="0x00008000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="29"/>
        </object>
        <object type="Core" os_index="8" cpuset="0x00010000,,,0x00000100" complete_cpuset="0x00010000,,,0x00000100" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="30">
          <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="31"/>
          <object type="PU" os_index="112" cpuset="0x00010000,,,0x0" complete_cpuset="0x00010000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="32"/>
        </object>
        <object type="Core" os_index="9" cpuset="0x00020000,,,0x00000200" complete_cpuset="0x00020000,,,0x00000200" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="33">
          <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="34"/>
          <object type="PU" os_index="113" cpuset="0x00020000,,,0x0" complete_cpuset="0x00020000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="35"/>
        </object>
        <object type="Core" os_index="10" cpuset="0x00040000,,,0x00000400" complete_cpuset="0x00040000,,,0x00000400" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="36">
          <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="37"/>
          <object type="PU" os_index="114" cpuset="0x00040000,,,0x0" complete_cpuset="0x00040000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="38"/>
        </object>
        <object type="Core" os_index="11" cpuset="0x00080000,,,0x00000800" complete_cpuset="0x00080000,,,0x00000800" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="39">
          <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="40"/>
          <object type="PU" os_index="115" cpuset="0x00080000,,,0x0" complete_cpuset="0x00080000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="41"/>
        </object>
        <object type="Core" os_index="12" cpuset="0x00100000,,,0x00001000" complete_cpuset="0x00100000,,,0x00001000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="42">
          <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="43"/>
          <object type="PU" os_index="116" cpuset="0x00100000,,,0x0" complete_cpuset="0x00100000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="44"/>
        </object>
        <object type="Core" os_index="13" cpuset="0x00200000,,,0x00002000" complete_cpuset="0x00200000,,,0x00002000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="45">
          <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="46"/>
          <object type="PU" os_index="117" cpuset="0x00200000,,,0x0" complete_cpuset="0x00200000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="47"/>
        </object>
        <object type="Core" os_index="14" cpuset="0x00400000,,,0x00004000" complete_cpuset="0x00400000,,,0x00004000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="48">
          <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="49"/>
          <object type="PU" os_index="118" cpuset="0x00400000,,,0x0" complete_cpuset="0x00400000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="50"/>
        </object>
        <object type="Core" os_index="15" cpuset="0x00800000,,,0x00008000" complete_cpuset="0x00800000,,,0x00008000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="51">
          <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="52"/>
          <object type="PU" os_index="119" cpuset="0x00800000,,,0x0" complete_cpuset="0x00800000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="53"/>
        </object>
        <object type="Core" os_index="16" cpuset="0x01000000,,,0x00010000" complete_cpuset="0x01000000,,,0x00010000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="54">
          <object type="PU" os_index="16" cpuset="0x00010000" complete_cpuset="0x00010000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="55"/>
          <object type="PU" os_index="120" cpuset="0x01000000,,,0x0" complete_cpuset="0x01000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="56"/>
        </object>
        <object type="Core" os_index="17" cpuset="0x02000000,,,0x00020000" complete_cpuset="0x02000000,,,0x00020000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="57">
          <object type="PU" os_index="17" cpuset="0x00020000" complete_cpuset="0x00020000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="58"/>
          <object type="PU" os_index="121" cpuset="0x02000000,,,0x0" complete_cpuset="0x02000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="59"/>
        </object>
        <object type="Core" os_index="18" cpuset="0x04000000,,,0x00040000" complete_cpuset="0x04000000,,,0x00040000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="60">
          <object type="PU" os_index="18" cpuset="0x00040000" complete_cpuset="0x00040000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="61"/>
          <object type="PU" os_index="122" cpuset="0x04000000,,,0x0" complete_cpuset="0x04000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="62"/>
        </object>
        <object type="Core" os_index="19" cpuset="0x08000000,,,0x00080000" complete_cpuset="0x08000000,,,0x00080000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="63">
          <object type="PU" os_index="19" cpuset="0x00080000" complete_cpuset="0x00080000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="64"/>
          <object type="PU" os_index="123" cpuset="0x08000000,,,0x0" complete_cpuset="0x08000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="65"/>
        </object>
        <object type="Core" os_index="20" cpuset="0x10000000,,,0x00100000" complete_cpuset="0x10000000,,,0x00100000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="66">
          <object type="PU" os_index="20" cpuset="0x00100000" complete_cpuset="0x00100000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="67"/>
          <object type="PU" os_index="124" cpuset="0x10000000,,,0x0" complete_cpuset="0x10000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="68"/>
        </object>
        <object type="Core" os_index="21" cpuset="0x20000000,,,0x00200000" complete_cpuset="0x20000000,,,0x00200000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="69">
          <object type="PU" os_index="21" cpuset="0x00200000" complete_cpuset="0x00200000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="70"/>
          <object type="PU" os_index="125" cpuset="0x20000000,,,0x0" complete_cpuset="0x20000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="71"/>
        </object>
        <object type="Core" os_index="22" cpuset="0x40000000,,,0x00400000" complete_cpuset="0x40000000,,,0x00400000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="72">
          <object type="PU" os_index="22" cpuset="0x00400000" complete_cpuset="0x00400000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="73"/>
          <object type="PU" os_index="126" cpuset="0x40000000,,,0x0" complete_cpuset="0x40000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="74"/>
        </object>
        <object type="Core" os_index="23" cpuset="0x80000000,,,0x00800000" complete_cpuset="0x80000000,,,0x00800000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="75">
          <object type="PU" os_index="23" cpuset="0x00800000" complete_cpuset="0x00800000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="76"/>
          <object type="PU" os_index="127" cpuset="0x80000000,,,0x0" complete_cpuset="0x80000000,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="77"/>
        </object>
        <object type="Core" os_index="24" cpuset="0x00000001,,,,0x01000000" complete_cpuset="0x00000001,,,,0x01000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="78">
          <object type="PU" os_index="24" cpuset="0x01000000" complete_cpuset="0x01000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="79"/>
          <object type="PU" os_index="128" cpuset="0x00000001,,,,0x0" complete_cpuset="0x00000001,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="80"/>
        </object>
        <object type="Core" os_index="25" cpuset="0x00000002,,,,0x02000000" complete_cpuset="0x00000002,,,,0x02000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="81">
          <object type="PU" os_index="25" cpuset="0x02000000" complete_cpuset="0x02000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="82"/>
          <object type="PU" os_index="129" cpuset="0x00000002,,,,0x0" complete_cpuset="0x00000002,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="83"/>
        </object>
        <object type="Core" os_index="26" cpuset="0x00000004,,,,0x04000000" complete_cpuset="0x00000004,,,,0x04000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="84">
          <object type="PU" os_index="26" cpuset="0x04000000" complete_cpuset="0x04000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="85"/>
          <object type="PU" os_index="130" cpuset="0x00000004,,,,0x0" complete_cpuset="0x00000004,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="86"/>
        </object>
        <object type="Core" os_index="27" cpuset="0x00000008,,,,0x08000000" complete_cpuset="0x00000008,,,,0x08000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="87">
          <object type="PU" os_index="27" cpuset="0x08000000" complete_cpuset="0x08000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="88"/>
          <object type="PU" os_index="131" cpuset="0x00000008,,,,0x0" complete_cpuset="0x00000008,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="89"/>
        </object>
        <object type="Core" os_index="28" cpuset="0x00000010,,,,0x10000000" complete_cpuset="0x00000010,,,,0x10000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="90">
          <object type="PU" os_index="28" cpuset="0x10000000" complete_cpuset="0x10000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="91"/>
          <object type="PU" os_index="132" cpuset="0x00000010,,,,0x0" complete_cpuset="0x00000010,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="92"/>
        </object>
        <object type="Core" os_index="29" cpuset="0x00000020,,,,0x20000000" complete_cpuset="0x00000020,,,,0x20000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="93">
          <object type="PU" os_index="29" cpuset="0x20000000" complete_cpuset="0x20000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="94"/>
          <object type="PU" os_index="133" cpuset="0x00000020,,,,0x0" complete_cpuset="0x00000020,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="95"/>
        </object>
        <object type="Core" os_index="30" cpuset="0x00000040,,,,0x40000000" complete_cpuset="0x00000040,,,,0x40000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="96">
          <object type="PU" os_index="30" cpuset="0x40000000" complete_cpuset="0x40000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="97"/>
          <object type="PU" os_index="134" cpuset="0x00000040,,,,0x0" complete_cpuset="0x00000040,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="98"/>
        </object>
        <object type="Core" os_index="31" cpuset="0x00000080,,,,0x80000000" complete_cpuset="0x00000080,,,,0x80000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="99">
          <object type="PU" os_index="31" cpuset="0x80000000" complete_cpuset="0x80000000" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="100"/>
          <object type="PU" os_index="135" cpuset="0x00000080,,,,0x0" complete_cpuset="0x00000080,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="101"/>
        </object>
        <object type="Core" os_index="32" cpuset="0x00000100,,,0x00000001,0x0" complete_cpuset="0x00000100,,,0x00000001,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="102">
          <object type="PU" os_index="32" cpuset="0x00000001,0x0" complete_cpuset="0x00000001,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="103"/>
          <object type="PU" os_index="136" cpuset="0x00000100,,,,0x0" complete_cpuset="0x00000100,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="104"/>
        </object>
        <object type="Core" os_index="33" cpuset="0x00000200,,,0x00000002,0x0" complete_cpuset="0x00000200,,,0x00000002,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="105">
          <object type="PU" os_index="33" cpuset="0x00000002,0x0" complete_cpuset="0x00000002,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="106"/>
          <object type="PU" os_index="137" cpuset="0x00000200,,,,0x0" complete_cpuset="0x00000200,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="107"/>
        </object>
        <object type="Core" os_index="34" cpuset="0x00000400,,,0x00000004,0x0" complete_cpuset="0x00000400,,,0x00000004,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="108">
          <object type="PU" os_index="34" cpuset="0x00000004,0x0" complete_cpuset="0x00000004,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="109"/>
          <object type="PU" os_index="138" cpuset="0x00000400,,,,0x0" complete_cpuset="0x00000400,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="110"/>
        </object>
        <object type="Core" os_index="35" cpuset="0x00000800,,,0x00000008,0x0" complete_cpuset="0x00000800,,,0x00000008,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="111">
          <object type="PU" os_index="35" cpuset="0x00000008,0x0" complete_cpuset="0x00000008,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="112"/>
          <object type="PU" os_index="139" cpuset="0x00000800,,,,0x0" complete_cpuset="0x00000800,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="113"/>
        </object>
        <object type="Core" os_index="36" cpuset="0x00001000,,,0x00000010,0x0" complete_cpuset="0x00001000,,,0x00000010,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="114">
          <object type="PU" os_index="36" cpuset="0x00000010,0x0" complete_cpuset="0x00000010,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="115"/>
          <object type="PU" os_index="140" cpuset="0x00001000,,,,0x0" complete_cpuset="0x00001000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="116"/>
        </object>
        <object type="Core" os_index="37" cpuset="0x00002000,,,0x00000020,0x0" complete_cpuset="0x00002000,,,0x00000020,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="117">
          <object type="PU" os_index="37" cpuset="0x00000020,0x0" complete_cpuset="0x00000020,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="118"/>
          <object type="PU" os_index="141" cpuset="0x00002000,,,,0x0" complete_cpuset="0x00002000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="119"/>
        </object>
        <object type="Core" os_index="38" cpuset="0x00004000,,,0x00000040,0x0" complete_cpuset="0x00004000,,,0x00000040,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="120">
          <object type="PU" os_index="38" cpuset="0x00000040,0x0" complete_cpuset="0x00000040,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="121"/>
          <object type="PU" os_index="142" cpuset="0x00004000,,,,0x0" complete_cpuset="0x00004000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="122"/>
        </object>
        <object type="Core" os_index="39" cpuset="0x00008000,,,0x00000080,0x0" complete_cpuset="0x00008000,,,0x00000080,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="123">
          <object type="PU" os_index="39" cpuset="0x00000080,0x0" complete_cpuset="0x00000080,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="124"/>
          <object type="PU" os_index="143" cpuset="0x00008000,,,,0x0" complete_cpuset="0x00008000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="125"/>
        </object>
        <object type="Core" os_index="40" cpuset="0x00010000,,,0x00000100,0x0" complete_cpuset="0x00010000,,,0x00000100,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="126">
          <object type="PU" os_index="40" cpuset="0x00000100,0x0" complete_cpuset="0x00000100,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="127"/>
          <object type="PU" os_index="144" cpuset="0x00010000,,,,0x0" complete_cpuset="0x00010000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="128"/>
        </object>
        <object type="Core" os_index="41" cpuset="0x00020000,,,0x00000200,0x0" complete_cpuset="0x00020000,,,0x00000200,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="129">
          <object type="PU" os_index="41" cpuset="0x00000200,0x0" complete_cpuset="0x00000200,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="130"/>
          <object type="PU" os_index="145" cpuset="0x00020000,,,,0x0" complete_cpuset="0x00020000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="131"/>
        </object>
        <object type="Core" os_index="42" cpuset="0x00040000,,,0x00000400,0x0" complete_cpuset="0x00040000,,,0x00000400,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="132">
          <object type="PU" os_index="42" cpuset="0x00000400,0x0" complete_cpuset="0x00000400,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="133"/>
          <object type="PU" os_index="146" cpuset="0x00040000,,,,0x0" complete_cpuset="0x00040000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="134"/>
        </object>
        <object type="Core" os_index="43" cpuset="0x00080000,,,0x00000800,0x0" complete_cpuset="0x00080000,,,0x00000800,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="135">
          <object type="PU" os_index="43" cpuset="0x00000800,0x0" complete_cpuset="0x00000800,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="136"/>
          <object type="PU" os_index="147" cpuset="0x00080000,,,,0x0" complete_cpuset="0x00080000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="137"/>
        </object>
        <object type="Core" os_index="44" cpuset="0x00100000,,,0x00001000,0x0" complete_cpuset="0x00100000,,,0x00001000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="138">
          <object type="PU" os_index="44" cpuset="0x00001000,0x0" complete_cpuset="0x00001000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="139"/>
          <object type="PU" os_index="148" cpuset="0x00100000,,,,0x0" complete_cpuset="0x00100000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="140"/>
        </object>
        <object type="Core" os_index="45" cpuset="0x00200000,,,0x00002000,0x0" complete_cpuset="0x00200000,,,0x00002000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="141">
          <object type="PU" os_index="45" cpuset="0x00002000,0x0" complete_cpuset="0x00002000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="142"/>
          <object type="PU" os_index="149" cpuset="0x00200000,,,,0x0" complete_cpuset="0x00200000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="143"/>
        </object>
        <object type="Core" os_index="46" cpuset="0x00400000,,,0x00004000,0x0" complete_cpuset="0x00400000,,,0x00004000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="144">
          <object type="PU" os_index="46" cpuset="0x00004000,0x0" complete_cpuset="0x00004000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="145"/>
          <object type="PU" os_index="150" cpuset="0x00400000,,,,0x0" complete_cpuset="0x00400000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="146"/>
        </object>
        <object type="Core" os_index="47" cpuset="0x00800000,,,0x00008000,0x0" complete_cpuset="0x00800000,,,0x00008000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="147">
          <object type="PU" os_index="47" cpuset="0x00008000,0x0" complete_cpuset="0x00008000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="148"/>
          <object type="PU" os_index="151" cpuset="0x00800000,,,,0x0" complete_cpuset="0x00800000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="149"/>
        </object>
        <object type="Core" os_index="48" cpuset="0x01000000,,,0x00010000,0x0" complete_cpuset="0x01000000,,,0x00010000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="150">
          <object type="PU" os_index="48" cpuset="0x00010000,0x0" complete_cpuset="0x00010000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="151"/>
          <object type="PU" os_index="152" cpuset="0x01000000,,,,0x0" complete_cpuset="0x01000000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="152"/>
        </object>
        <object type="Core" os_index="49" cpuset="0x02000000,,,0x00020000,0x0" complete_cpuset="0x02000000,,,0x00020000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="153">
          <object type="PU" os_index="49" cpuset="0x00020000,0x0" complete_cpuset="0x00020000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="154"/>
          <object type="PU" os_index="153" cpuset="0x02000000,,,,0x0" complete_cpuset="0x02000000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="155"/>
        </object>
        <object type="Core" os_index="50" cpuset="0x04000000,,,0x00040000,0x0" complete_cpuset="0x04000000,,,0x00040000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="156">
          <object type="PU" os_index="50" cpuset="0x00040000,0x0" complete_cpuset="0x00040000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="157"/>
          <object type="PU" os_index="154" cpuset="0x04000000,,,,0x0" complete_cpuset="0x04000000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="158"/>
        </object>
        <object type="Core" os_index="51" cpuset="0x08000000,,,0x00080000,0x0" complete_cpuset="0x08000000,,,0x00080000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="159">
          <object type="PU" os_index="51" cpuset="0x00080000,0x0" complete_cpuset="0x00080000,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="160"/>
          <object type="PU" os_index="155" cpuset="0x08000000,,,,0x0" complete_cpuset="0x08000000,,,,0x0" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="161"/>
        </object>
      </object>
      <object type="Bridge" gp_index="162" bridge_pci="0000:[15-18]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="163" bridge_pci="0000:[16-18]" bridge_type="1-1" depth="1" pci_busid="0000:15:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="164" bridge_pci="0000:[17-18]" bridge_type="1-1" depth="2" pci_busid="0000:16:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="165" bridge_pci="0000:[18-18]" bridge_type="1-1" depth="3" pci_busid="0000:17:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="166" pci_busid="0000:18:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="167" name="card0" osdev_type="1"/>
                <object type="OSDev" gp_index="168" name="renderD128" osdev_type="1"/>
                <object type="OSDev" gp_index="392" name="ze0" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="0"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="3f026af349c367ad0000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="393" name="ze0.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="3f026af349c367ad0000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="394" name="ze0.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="3f026af349c367ad0000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="169" bridge_pci="0000:[3f-42]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="170" bridge_pci="0000:[40-42]" bridge_type="1-1" depth="1" pci_busid="0000:3f:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="171" bridge_pci="0000:[41-42]" bridge_type="1-1" depth="2" pci_busid="0000:40:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="172" bridge_pci="0000:[42-42]" bridge_type="1-1" depth="3" pci_busid="0000:41:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="173" pci_busid="0000:42:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="174" name="card1" osdev_type="1"/>
                <object type="OSDev" gp_index="175" name="renderD129" osdev_type="1"/>
                <object type="OSDev" gp_index="395" name="ze1" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="1"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="99fe7dddbd3c5edb0000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="396" name="ze1.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="99fe7dddbd3c5edb0000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="397" name="ze1.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="99fe7dddbd3c5edb0000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="176" bridge_pci="0000:[69-6c]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="177" bridge_pci="0000:[6a-6c]" bridge_type="1-1" depth="1" pci_busid="0000:69:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="178" bridge_pci="0000:[6b-6c]" bridge_type="1-1" depth="2" pci_busid="0000:6a:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="179" bridge_pci="0000:[6c-6c]" bridge_type="1-1" depth="3" pci_busid="0000:6b:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="180" pci_busid="0000:6c:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="181" name="card2" osdev_type="1"/>
                <object type="OSDev" gp_index="182" name="renderD130" osdev_type="1"/>
                <object type="OSDev" gp_index="398" name="ze2" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="2"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="d76f9e1a856129e60000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="399" name="ze2.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="d76f9e1a856129e60000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="400" name="ze2.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="d76f9e1a856129e60000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="183" bridge_pci="0000:[96-98]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="184" bridge_pci="0000:[97-97]" bridge_type="1-1" depth="1" pci_busid="0000:96:01.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="185" pci_busid="0000:97:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="186" name="hsn0" osdev_type="2"/>
          </object>
        </object>
        <object type="Bridge" gp_index="187" bridge_pci="0000:[98-98]" bridge_type="1-1" depth="1" pci_busid="0000:96:02.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="188" pci_busid="0000:98:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="189" name="hsn1" osdev_type="2"/>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="190" bridge_pci="0000:[c0-c2]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="191" bridge_pci="0000:[c1-c1]" bridge_type="1-1" depth="1" pci_busid="0000:c0:01.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="192" pci_busid="0000:c1:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="193" name="hsn2" osdev_type="2"/>
          </object>
        </object>
        <object type="Bridge" gp_index="194" bridge_pci="0000:[c2-c2]" bridge_type="1-1" depth="1" pci_busid="0000:c0:02.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="195" pci_busid="0000:c2:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="196" name="hsn3" osdev_type="2"/>
          </object>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" complete_cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="197">
      <info name="CPUModel" value="Intel(R) Xeon(R) CPU Max 9470C"/>
      <object type="NUMANode" os_index="1" cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" complete_cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="198" local_memory="540010348544"/>
      <object type="NUMANode" os_index="3" cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" complete_cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="199" subtype="HBM" local_memory="68719476736"/>
      <object type="L3Cache" cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" complete_cpuset="0x0000ffff,0xffffffff,0xf0000000,0x000000ff,0xffffffff,0xfff00000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="200" cache_associativity="0" cache_linesize="64" cache_size="110100480" cache_type="0" depth="3">
        <object type="Core" os_index="0" cpuset="0x10000000,,,0x00100000,0x0" complete_cpuset="0x10000000,,,0x00100000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="201">
          <object type="PU" os_index="52" cpuset="0x00100000,0x0" complete_cpuset="0x00100000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="202"/>
          <object type="PU" os_index="156" cpuset="0x10000000,,,,0x0" complete_cpuset="0x10000000,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="203"/>
        </object>
        <object type="Core" os_index="1" cpuset="0x20000000,,,0x00200000,0x0" complete_cpuset="0x20000000,,,0x00200000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="204">
          <object type="PU" os_index="53" cpuset="0x00200000,0x0" complete_cpuset="0x00200000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="205"/>
          <object type="PU" os_index="157" cpuset="0x20000000,,,,0x0" complete_cpuset="0x20000000,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="206"/>
        </object>
        <object type="Core" os_index="2" cpuset="0x40000000,,,0x00400000,0x0" complete_cpuset="0x40000000,,,0x00400000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="207">
          <object type="PU" os_index="54" cpuset="0x00400000,0x0" complete_cpuset="0x00400000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="208"/>
          <object type="PU" os_index="158" cpuset="0x40000000,,,,0x0" complete_cpuset="0x40000000,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="209"/>
        </object>
        <object type="Core" os_index="3" cpuset="0x80000000,,,0x00800000,0x0" complete_cpuset="0x80000000,,,0x00800000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="210">
          <object type="PU" os_index="55" cpuset="0x00800000,0x0" complete_cpuset="0x00800000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="211"/>
          <object type="PU" os_index="159" cpuset="0x80000000,,,,0x0" complete_cpuset="0x80000000,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="212"/>
        </object>
        <object type="Core" os_index="4" cpuset="0x00000001,,,,0x01000000,0x0" complete_cpuset="0x00000001,,,,0x01000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="213">
          <object type="PU" os_index="56" cpuset="0x01000000,0x0" complete_cpuset="0x01000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="214"/>
          <object type="PU" os_index="160" cpuset="0x00000001,,,,,0x0" complete_cpuset="0x00000001,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="215"/>
        </object>
        <object type="Core" os_index="5" cpuset="0x00000002,,,,0x02000000,0x0" complete_cpuset="0x00000002,,,,0x02000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="216">
          <object type="PU" os_index="57" cpuset="0x02000000,0x0" complete_cpuset="0x02000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="217"/>
          <object type="PU" os_index="161" cpuset="0x00000002,,,,,0x0" complete_cpuset="0x00000002,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="218"/>
        </object>
        <object type="Core" os_index="6" cpuset="0x00000004,,,,0x04000000,0x0" complete_cpuset="0x00000004,,,,0x04000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="219">
          <object type="PU" os_index="58" cpuset="0x04000000,0x0" complete_cpuset="0x04000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="220"/>
          <object type="PU" os_index="162" cpuset="0x00000004,,,,,0x0" complete_cpuset="0x00000004,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="221"/>
        </object>
        <object type="Core" os_index="7" cpuset="0x00000008,,,,0x08000000,0x0" complete_cpuset="0x00000008,,,,0x08000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="222">
          <object type="PU" os_index="59" cpuset="0x08000000,0x0" complete_cpuset="0x08000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="223"/>
          <object type="PU" os_index="163" cpuset="0x00000008,,,,,0x0" complete_cpuset="0x00000008,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="224"/>
        </object>
        <object type="Core" os_index="8" cpuset="0x00000010,,,,0x10000000,0x0" complete_cpuset="0x00000010,,,,0x10000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="225">
          <object type="PU" os_index="60" cpuset="0x10000000,0x0" complete_cpuset="0x10000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="226"/>
          <object type="PU" os_index="164" cpuset="0x00000010,,,,,0x0" complete_cpuset="0x00000010,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="227"/>
        </object>
        <object type="Core" os_index="9" cpuset="0x00000020,,,,0x20000000,0x0" complete_cpuset="0x00000020,,,,0x20000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="228">
          <object type="PU" os_index="61" cpuset="0x20000000,0x0" complete_cpuset="0x20000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="229"/>
          <object type="PU" os_index="165" cpuset="0x00000020,,,,,0x0" complete_cpuset="0x00000020,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="230"/>
        </object>
        <object type="Core" os_index="10" cpuset="0x00000040,,,,0x40000000,0x0" complete_cpuset="0x00000040,,,,0x40000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="231">
          <object type="PU" os_index="62" cpuset="0x40000000,0x0" complete_cpuset="0x40000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="232"/>
          <object type="PU" os_index="166" cpuset="0x00000040,,,,,0x0" complete_cpuset="0x00000040,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="233"/>
        </object>
        <object type="Core" os_index="11" cpuset="0x00000080,,,,0x80000000,0x0" complete_cpuset="0x00000080,,,,0x80000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="234">
          <object type="PU" os_index="63" cpuset="0x80000000,0x0" complete_cpuset="0x80000000,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="235"/>
          <object type="PU" os_index="167" cpuset="0x00000080,,,,,0x0" complete_cpuset="0x00000080,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="236"/>
        </object>
        <object type="Core" os_index="12" cpuset="0x00000100,,,0x00000001,,0x0" complete_cpuset="0x00000100,,,0x00000001,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="237">
          <object type="PU" os_index="64" cpuset="0x00000001,,0x0" complete_cpuset="0x00000001,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="238"/>
          <object type="PU" os_index="168" cpuset="0x00000100,,,,,0x0" complete_cpuset="0x00000100,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="239"/>
        </object>
        <object type="Core" os_index="13" cpuset="0x00000200,,,0x00000002,,0x0" complete_cpuset="0x00000200,,,0x00000002,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="240">
          <object type="PU" os_index="65" cpuset="0x00000002,,0x0" complete_cpuset="0x00000002,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="241"/>
          <object type="PU" os_index="169" cpuset="0x00000200,,,,,0x0" complete_cpuset="0x00000200,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="242"/>
        </object>
        <object type="Core" os_index="14" cpuset="0x00000400,,,0x00000004,,0x0" complete_cpuset="0x00000400,,,0x00000004,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="243">
          <object type="PU" os_index="66" cpuset="0x00000004,,0x0" complete_cpuset="0x00000004,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="244"/>
          <object type="PU" os_index="170" cpuset="0x00000400,,,,,0x0" complete_cpuset="0x00000400,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="245"/>
        </object>
        <object type="Core" os_index="15" cpuset="0x00000800,,,0x00000008,,0x0" complete_cpuset="0x00000800,,,0x00000008,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="246">
          <object type="PU" os_index="67" cpuset="0x00000008,,0x0" complete_cpuset="0x00000008,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="247"/>
          <object type="PU" os_index="171" cpuset="0x00000800,,,,,0x0" complete_cpuset="0x00000800,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="248"/>
        </object>
        <object type="Core" os_index="16" cpuset="0x00001000,,,0x00000010,,0x0" complete_cpuset="0x00001000,,,0x00000010,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="249">
          <object type="PU" os_index="68" cpuset="0x00000010,,0x0" complete_cpuset="0x00000010,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="250"/>
          <object type="PU" os_index="172" cpuset="0x00001000,,,,,0x0" complete_cpuset="0x00001000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="251"/>
        </object>
        <object type="Core" os_index="17" cpuset="0x00002000,,,0x00000020,,0x0" complete_cpuset="0x00002000,,,0x00000020,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="252">
          <object type="PU" os_index="69" cpuset="0x00000020,,0x0" complete_cpuset="0x00000020,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="253"/>
          <object type="PU" os_index="173" cpuset="0x00002000,,,,,0x0" complete_cpuset="0x00002000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="254"/>
        </object>
        <object type="Core" os_index="18" cpuset="0x00004000,,,0x00000040,,0x0" complete_cpuset="0x00004000,,,0x00000040,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="255">
          <object type="PU" os_index="70" cpuset="0x00000040,,0x0" complete_cpuset="0x00000040,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="256"/>
          <object type="PU" os_index="174" cpuset="0x00004000,,,,,0x0" complete_cpuset="0x00004000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="257"/>
        </object>
        <object type="Core" os_index="19" cpuset="0x00008000,,,0x00000080,,0x0" complete_cpuset="0x00008000,,,0x00000080,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="258">
          <object type="PU" os_index="71" cpuset="0x00000080,,0x0" complete_cpuset="0x00000080,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="259"/>
          <object type="PU" os_index="175" cpuset="0x00008000,,,,,0x0" complete_cpuset="0x00008000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="260"/>
        </object>
        <object type="Core" os_index="20" cpuset="0x00010000,,,0x00000100,,0x0" complete_cpuset="0x00010000,,,0x00000100,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="261">
          <object type="PU" os_index="72" cpuset="0x00000100,,0x0" complete_cpuset="0x00000100,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="262"/>
          <object type="PU" os_index="176" cpuset="0x00010000,,,,,0x0" complete_cpuset="0x00010000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="263"/>
        </object>
        <object type="Core" os_index="21" cpuset="0x00020000,,,0x00000200,,0x0" complete_cpuset="0x00020000,,,0x00000200,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="264">
          <object type="PU" os_index="73" cpuset="0x00000200,,0x0" complete_cpuset="0x00000200,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="265"/>
          <object type="PU" os_index="177" cpuset="0x00020000,,,,,0x0" complete_cpuset="0x00020000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="266"/>
        </object>
        <object type="Core" os_index="22" cpuset="0x00040000,,,0x00000400,,0x0" complete_cpuset="0x00040000,,,0x00000400,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="267">
          <object type="PU" os_index="74" cpuset="0x00000400,,0x0" complete_cpuset="0x00000400,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="268"/>
          <object type="PU" os_index="178" cpuset="0x00040000,,,,,0x0" complete_cpuset="0x00040000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="269"/>
        </object>
        <object type="Core" os_index="23" cpuset="0x00080000,,,0x00000800,,0x0" complete_cpuset="0x00080000,,,0x00000800,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="270">
          <object type="PU" os_index="75" cpuset="0x00000800,,0x0" complete_cpuset="0x00000800,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="271"/>
          <object type="PU" os_index="179" cpuset="0x00080000,,,,,0x0" complete_cpuset="0x00080000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="272"/>
        </object>
        <object type="Core" os_index="24" cpuset="0x00100000,,,0x00001000,,0x0" complete_cpuset="0x00100000,,,0x00001000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="273">
          <object type="PU" os_index="76" cpuset="0x00001000,,0x0" complete_cpuset="0x00001000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="274"/>
          <object type="PU" os_index="180" cpuset="0x00100000,,,,,0x0" complete_cpuset="0x00100000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="275"/>
        </object>
        <object type="Core" os_index="25" cpuset="0x00200000,,,0x00002000,,0x0" complete_cpuset="0x00200000,,,0x00002000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="276">
          <object type="PU" os_index="77" cpuset="0x00002000,,0x0" complete_cpuset="0x00002000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="277"/>
          <object type="PU" os_index="181" cpuset="0x00200000,,,,,0x0" complete_cpuset="0x00200000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="278"/>
        </object>
        <object type="Core" os_index="26" cpuset="0x00400000,,,0x00004000,,0x0" complete_cpuset="0x00400000,,,0x00004000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="279">
          <object type="PU" os_index="78" cpuset="0x00004000,,0x0" complete_cpuset="0x00004000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="280"/>
          <object type="PU" os_index="182" cpuset="0x00400000,,,,,0x0" complete_cpuset="0x00400000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="281"/>
        </object>
        <object type="Core" os_index="27" cpuset="0x00800000,,,0x00008000,,0x0" complete_cpuset="0x00800000,,,0x00008000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="282">
          <object type="PU" os_index="79" cpuset="0x00008000,,0x0" complete_cpuset="0x00008000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="283"/>
          <object type="PU" os_index="183" cpuset="0x00800000,,,,,0x0" complete_cpuset="0x00800000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="284"/>
        </object>
        <object type="Core" os_index="28" cpuset="0x01000000,,,0x00010000,,0x0" complete_cpuset="0x01000000,,,0x00010000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="285">
          <object type="PU" os_index="80" cpuset="0x00010000,,0x0" complete_cpuset="0x00010000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="286"/>
          <object type="PU" os_index="184" cpuset="0x01000000,,,,,0x0" complete_cpuset="0x01000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="287"/>
        </object>
        <object type="Core" os_index="29" cpuset="0x02000000,,,0x00020000,,0x0" complete_cpuset="0x02000000,,,0x00020000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="288">
          <object type="PU" os_index="81" cpuset="0x00020000,,0x0" complete_cpuset="0x00020000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="289"/>
          <object type="PU" os_index="185" cpuset="0x02000000,,,,,0x0" complete_cpuset="0x02000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="290"/>
        </object>
        <object type="Core" os_index="30" cpuset="0x04000000,,,0x00040000,,0x0" complete_cpuset="0x04000000,,,0x00040000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="291">
          <object type="PU" os_index="82" cpuset="0x00040000,,0x0" complete_cpuset="0x00040000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="292"/>
          <object type="PU" os_index="186" cpuset="0x04000000,,,,,0x0" complete_cpuset="0x04000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="293"/>
        </object>
        <object type="Core" os_index="31" cpuset="0x08000000,,,0x00080000,,0x0" complete_cpuset="0x08000000,,,0x00080000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="294">
          <object type="PU" os_index="83" cpuset="0x00080000,,0x0" complete_cpuset="0x00080000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="295"/>
          <object type="PU" os_index="187" cpuset="0x08000000,,,,,0x0" complete_cpuset="0x08000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="296"/>
        </object>
        <object type="Core" os_index="32" cpuset="0x10000000,,,0x00100000,,0x0" complete_cpuset="0x10000000,,,0x00100000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="297">
          <object type="PU" os_index="84" cpuset="0x00100000,,0x0" complete_cpuset="0x00100000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="298"/>
          <object type="PU" os_index="188" cpuset="0x10000000,,,,,0x0" complete_cpuset="0x10000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="299"/>
        </object>
        <object type="Core" os_index="33" cpuset="0x20000000,,,0x00200000,,0x0" complete_cpuset="0x20000000,,,0x00200000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="300">
          <object type="PU" os_index="85" cpuset="0x00200000,,0x0" complete_cpuset="0x00200000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="301"/>
          <object type="PU" os_index="189" cpuset="0x20000000,,,,,0x0" complete_cpuset="0x20000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="302"/>
        </object>
        <object type="Core" os_index="34" cpuset="0x40000000,,,0x00400000,,0x0" complete_cpuset="0x40000000,,,0x00400000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="303">
          <object type="PU" os_index="86" cpuset="0x00400000,,0x0" complete_cpuset="0x00400000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="304"/>
          <object type="PU" os_index="190" cpuset="0x40000000,,,,,0x0" complete_cpuset="0x40000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="305"/>
        </object>
        <object type="Core" os_index="35" cpuset="0x80000000,,,0x00800000,,0x0" complete_cpuset="0x80000000,,,0x00800000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="306">
          <object type="PU" os_index="87" cpuset="0x00800000,,0x0" complete_cpuset="0x00800000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="307"/>
          <object type="PU" os_index="191" cpuset="0x80000000,,,,,0x0" complete_cpuset="0x80000000,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="308"/>
        </object>
        <object type="Core" os_index="36" cpuset="0x00000001,,,,0x01000000,,0x0" complete_cpuset="0x00000001,,,,0x01000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="309">
          <object type="PU" os_index="88" cpuset="0x01000000,,0x0" complete_cpuset="0x01000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="310"/>
          <object type="PU" os_index="192" cpuset="0x00000001,,,,,,0x0" complete_cpuset="0x00000001,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="311"/>
        </object>
        <object type="Core" os_index="37" cpuset="0x00000002,,,,0x02000000,,0x0" complete_cpuset="0x00000002,,,,0x02000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="312">
          <object type="PU" os_index="89" cpuset="0x02000000,,0x0" complete_cpuset="0x02000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="313"/>
          <object type="PU" os_index="193" cpuset="0x00000002,,,,,,0x0" complete_cpuset="0x00000002,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="314"/>
        </object>
        <object type="Core" os_index="38" cpuset="0x00000004,,,,0x04000000,,0x0" complete_cpuset="0x00000004,,,,0x04000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="315">
          <object type="PU" os_index="90" cpuset="0x04000000,,0x0" complete_cpuset="0x04000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="316"/>
          <object type="PU" os_index="194" cpuset="0x00000004,,,,,,0x0" complete_cpuset="0x00000004,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="317"/>
        </object>
        <object type="Core" os_index="39" cpuset="0x00000008,,,,0x08000000,,0x0" complete_cpuset="0x00000008,,,,0x08000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="318">
          <object type="PU" os_index="91" cpuset="0x08000000,,0x0" complete_cpuset="0x08000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="319"/>
          <object type="PU" os_index="195" cpuset="0x00000008,,,,,,0x0" complete_cpuset="0x00000008,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="320"/>
        </object>
        <object type="Core" os_index="40" cpuset="0x00000010,,,,0x10000000,,0x0" complete_cpuset="0x00000010,,,,0x10000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="321">
          <object type="PU" os_index="92" cpuset="0x10000000,,0x0" complete_cpuset="0x10000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="322"/>
          <object type="PU" os_index="196" cpuset="0x00000010,,,,,,0x0" complete_cpuset="0x00000010,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="323"/>
        </object>
        <object type="Core" os_index="41" cpuset="0x00000020,,,,0x20000000,,0x0" complete_cpuset="0x00000020,,,,0x20000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="324">
          <object type="PU" os_index="93" cpuset="0x20000000,,0x0" complete_cpuset="0x20000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="325"/>
          <object type="PU" os_index="197" cpuset="0x00000020,,,,,,0x0" complete_cpuset="0x00000020,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="326"/>
        </object>
        <object type="Core" os_index="42" cpuset="0x00000040,,,,0x40000000,,0x0" complete_cpuset="0x00000040,,,,0x40000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="327">
          <object type="PU" os_index="94" cpuset="0x40000000,,0x0" complete_cpuset="0x40000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="328"/>
          <object type="PU" os_index="198" cpuset="0x00000040,,,,,,0x0" complete_cpuset="0x00000040,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="329"/>
        </object>
        <object type="Core" os_index="43" cpuset="0x00000080,,,,0x80000000,,0x0" complete_cpuset="0x00000080,,,,0x80000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="330">
          <object type="PU" os_index="95" cpuset="0x80000000,,0x0" complete_cpuset="0x80000000,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="331"/>
          <object type="PU" os_index="199" cpuset="0x00000080,,,,,,0x0" complete_cpuset="0x00000080,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="332"/>
        </object>
        <object type="Core" os_index="44" cpuset="0x00000100,,,0x00000001,,,0x0" complete_cpuset="0x00000100,,,0x00000001,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="333">
          <object type="PU" os_index="96" cpuset="0x00000001,,,0x0" complete_cpuset="0x00000001,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="334"/>
          <object type="PU" os_index="200" cpuset="0x00000100,,,,,,0x0" complete_cpuset="0x00000100,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="335"/>
        </object>
        <object type="Core" os_index="45" cpuset="0x00000200,,,0x00000002,,,0x0" complete_cpuset="0x00000200,,,0x00000002,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="336">
          <object type="PU" os_index="97" cpuset="0x00000002,,,0x0" complete_cpuset="0x00000002,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="337"/>
          <object type="PU" os_index="201" cpuset="0x00000200,,,,,,0x0" complete_cpuset="0x00000200,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="338"/>
        </object>
        <object type="Core" os_index="46" cpuset="0x00000400,,,0x00000004,,,0x0" complete_cpuset="0x00000400,,,0x00000004,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="339">
          <object type="PU" os_index="98" cpuset="0x00000004,,,0x0" complete_cpuset="0x00000004,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="340"/>
          <object type="PU" os_index="202" cpuset="0x00000400,,,,,,0x0" complete_cpuset="0x00000400,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="341"/>
        </object>
        <object type="Core" os_index="47" cpuset="0x00000800,,,0x00000008,,,0x0" complete_cpuset="0x00000800,,,0x00000008,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="342">
          <object type="PU" os_index="99" cpuset="0x00000008,,,0x0" complete_cpuset="0x00000008,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="343"/>
          <object type="PU" os_index="203" cpuset="0x00000800,,,,,,0x0" complete_cpuset="0x00000800,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="344"/>
        </object>
        <object type="Core" os_index="48" cpuset="0x00001000,,,0x00000010,,,0x0" complete_cpuset="0x00001000,,,0x00000010,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="345">
          <object type="PU" os_index="100" cpuset="0x00000010,,,0x0" complete_cpuset="0x00000010,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="346"/>
          <object type="PU" os_index="204" cpuset="0x00001000,,,,,,0x0" complete_cpuset="0x00001000,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="347"/>
        </object>
        <object type="Core" os_index="49" cpuset="0x00002000,,,0x00000020,,,0x0" complete_cpuset="0x00002000,,,0x00000020,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="348">
          <object type="PU" os_index="101" cpuset="0x00000020,,,0x0" complete_cpuset="0x00000020,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="349"/>
          <object type="PU" os_index="205" cpuset="0x00002000,,,,,,0x0" complete_cpuset="0x00002000,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="350"/>
        </object>
        <object type="Core" os_index="50" cpuset="0x00004000,,,0x00000040,,,0x0" complete_cpuset="0x00004000,,,0x00000040,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="351">
          <object type="PU" os_index="102" cpuset="0x00000040,,,0x0" complete_cpuset="0x00000040,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="352"/>
          <object type="PU" os_index="206" cpuset="0x00004000,,,,,,0x0" complete_cpuset="0x00004000,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="353"/>
        </object>
        <object type="Core" os_index="51" cpuset="0x00008000,,,0x00000080,,,0x0" complete_cpuset="0x00008000,,,0x00000080,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="354">
          <object type="PU" os_index="103" cpuset="0x00000080,,,0x0" complete_cpuset="0x00000080,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="355"/>
          <object type="PU" os_index="207" cpuset="0x00008000,,,,,,0x0" complete_cpuset="0x00008000,,,,,,0x0" nodeset="0x0000000a" complete_nodeset="0x0000000a" gp_index="356"/>
        </object>
      </object>
      <object type="Bridge" gp_index="357" bridge_pci="0001:[15-18]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="358" bridge_pci="0001:[16-18]" bridge_type="1-1" depth="1" pci_busid="0001:15:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="359" bridge_pci="0001:[17-18]" bridge_type="1-1" depth="2" pci_busid="0001:16:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="360" bridge_pci="0001:[18-18]" bridge_type="1-1" depth="3" pci_busid="0001:17:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="361" pci_busid="0001:18:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="362" name="card3" osdev_type="1"/>
                <object type="OSDev" gp_index="363" name="renderD131" osdev_type="1"/>
                <object type="OSDev" gp_index="401" name="ze3" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="3"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="e915a356618e313a0000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="402" name="ze3.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="e915a356618e313a0000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="403" name="ze3.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="e915a356618e313a0000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="364" bridge_pci="0001:[3f-42]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="365" bridge_pci="0001:[40-42]" bridge_type="1-1" depth="1" pci_busid="0001:3f:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="366" bridge_pci="0001:[41-42]" bridge_type="1-1" depth="2" pci_busid="0001:40:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="367" bridge_pci="0001:[42-42]" bridge_type="1-1" depth="3" pci_busid="0001:41:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="368" pci_busid="0001:42:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="369" name="card4" osdev_type="1"/>
                <object type="OSDev" gp_index="370" name="renderD132" osdev_type="1"/>
                <object type="OSDev" gp_index="404" name="ze4" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="4"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="cdb3521a2ed275b20000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="405" name="ze4.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="cdb3521a2ed275b20000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="406" name="ze4.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="cdb3521a2ed275b20000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="371" bridge_pci="0001:[69-6c]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="372" bridge_pci="0001:[6a-6c]" bridge_type="1-1" depth="1" pci_busid="0001:69:01.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="Bridge" gp_index="373" bridge_pci="0001:[6b-6c]" bridge_type="1-1" depth="2" pci_busid="0001:6a:00.0" pci_link_speed="63.015385" pci_type="0604 [8086:0000] [0000:0000] 00">
            <object type="Bridge" gp_index="374" bridge_pci="0001:[6c-6c]" bridge_type="1-1" depth="3" pci_busid="0001:6b:01.0" pci_link_speed="0.250000" pci_type="0604 [8086:0000] [0000:0000] 00">
              <object type="PCIDev" gp_index="375" pci_busid="0001:6c:00.0" pci_link_speed="63.015385" pci_type="0380 [8086:0bd6] [0000:0000] 2f">
                <info name="PCIDevice" value="Ponte Vecchio XT (2 Tile) [Data Center GPU Max 1550]"/>
                <object type="OSDev" gp_index="376" name="card5" osdev_type="1"/>
                <object type="OSDev" gp_index="377" name="renderD133" osdev_type="1"/>
                <object type="OSDev" gp_index="407" name="ze5" subtype="LevelZero" osdev_type="5">
                  <info name="Backend" value="LevelZero"/>
                  <info name="LevelZeroDriverIndex" value="0"/>
                  <info name="LevelZeroDriverDeviceIndex" value="5"/>
                  <info name="LevelZeroDeviceType" value="GPU"/>
                  <info name="LevelZeroNumSlices" value="8"/>
                  <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                  <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                  <info name="LevelZeroNumThreadsPerEU" value="8"/>
                  <info name="LevelZeroUUID" value="c57a51c3bc43f6d70000000000000000"/>
                  <info name="LevelZeroVendor" value="Intel(R) Corporation"/>
                  <info name="LevelZeroModel" value="Intel(R) Data Center GPU Max 1550"/>
                  <info name="LevelZeroBrand" value="Intel(R) Corporation"/>
                  <info name="LevelZeroCQGroups" value="3"/>
                  <info name="LevelZeroCQGroup0" value="1*0x7"/>
                  <info name="LevelZeroCQGroup1" value="1*0x2"/>
                  <info name="LevelZeroCQGroup2" value="7*0x2"/>
                  <info name="LevelZeroSubdevices" value="2"/>
                  <info name="LevelZeroHBMSize" value="134184960"/>
                  <object type="OSDev" gp_index="408" name="ze5.0" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="0"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="c57a51c3bc43f6d70000000000000001"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                  <object type="OSDev" gp_index="409" name="ze5.1" subtype="LevelZero" osdev_type="5">
                    <info name="Backend" value="LevelZero"/>
                    <info name="LevelZeroSubdeviceID" value="1"/>
                    <info name="LevelZeroDeviceType" value="GPU"/>
                    <info name="LevelZeroNumSlices" value="4"/>
                    <info name="LevelZeroNumSubslicesPerSlice" value="14"/>
                    <info name="LevelZeroNumEUsPerSubslice" value="8"/>
                    <info name="LevelZeroNumThreadsPerEU" value="8"/>
                    <info name="LevelZeroUUID" value="c57a51c3bc43f6d70000000000000002"/>
                    <info name="LevelZeroCQGroups" value="3"/>
                    <info name="LevelZeroCQGroup0" value="1*0x7"/>
                    <info name="LevelZeroCQGroup1" value="1*0x2"/>
                    <info name="LevelZeroCQGroup2" value="7*0x2"/>
                    <info name="LevelZeroHBMSize" value="67092480"/>
                  </object>
                </object>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="378" bridge_pci="0001:[96-98]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="379" bridge_pci="0001:[97-97]" bridge_type="1-1" depth="1" pci_busid="0001:96:01.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="380" pci_busid="0001:97:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="381" name="hsn4" osdev_type="2"/>
          </object>
        </object>
        <object type="Bridge" gp_index="382" bridge_pci="0001:[98-98]" bridge_type="1-1" depth="1" pci_busid="0001:96:02.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="383" pci_busid="0001:98:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="384" name="hsn5" osdev_type="2"/>
          </object>
        </object>
      </object>
      <object type="Bridge" gp_index="385" bridge_pci="0001:[c0-c2]" bridge_type="0-1" depth="0">
        <object type="Bridge" gp_index="386" bridge_pci="0001:[c1-c1]" bridge_type="1-1" depth="1" pci_busid="0001:c0:01.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="387" pci_busid="0001:c1:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="388" name="hsn6" osdev_type="2"/>
          </object>
        </object>
        <object type="Bridge" gp_index="389" bridge_pci="0001:[c2-c2]" bridge_type="1-1" depth="1" pci_busid="0001:c0:02.0" pci_link_speed="31.507692" pci_type="0604 [8086:0000] [0000:0000] 00">
          <object type="PCIDev" gp_index="390" pci_busid="0001:c2:00.0" pci_link_speed="31.507692" pci_type="0200 [17db:0501] [0000:0000] 02">
            <info name="PCIDevice" value="Slingshot 11 NIC"/>
            <object type="OSDev" gp_index="391" name="hsn7" osdev_type="2"/>
          </object>
        </object>
      </object>
    </object>
  </object>
  <distances2 type="NUMANode" nbobjs="4" name="NUMALatency" indexing="os" kind="5">
    <indexes length="8">0 1 2 3 </indexes>
    <u64values length="24">10 21 13 23 21 10 23 13 </u64values>
    <u64values length="24">13 23 10 23 23 13 23 10 </u64values>
  </distances2>
  <distances2 type="OSDev" nbobjs="18" name="XeLinkBandwidth" indexing="gp" kind="9">
    <indexes length="72">392 393 394 395 396 397 398 399 400 401 402 403 404 405 406 407 408 409 </indexes>
    <u64values length="1332">1000000 1000000 1000000 53125 0 0 53125 0 0 53125 0 0 53125 0 0 53125 0 0 1000000 1000000 1000000 0 0 26562 0 26562 0 0 26562 0 0 26562 0 0 0 26562 1000000 1000000 1000000 0 26562 0 0 0 26562 0 0 26562 0 0 26562 0 26562 0 53125 0 0 1000000 1000000 1000000 53125 0 0 53125 0 0 53125 0 0 53125 0 0 0 0 26562 1000000 1000000 1000000 0 0 26562 0 0 26562 0 0 26562 0 26562 0 0 26562 0 1000000 1000000 1000000 0 26562 0 0 26562 0 0 26562 0 0 0 26562 53125 0 0 53125 0 0 1000000 1000000 1000000 53125 0 0 53125 0 0 53125 0 0 0 26562 0 0 0 26562 1000000 1000000 1000000 0 26562 0 0 26562 0 0 0 26562 0 0 26562 0 26562 0 1000000 1000000 1000000 0 0 26562 0 0 26562 0 26562 0 53125 0 0 53125 0 0 53125 0 0 1000000 1000000 1000000 53125 0 0 53125 0 0 0 26562 0 0 0 26562 0 26562 0 1000000 1000000 1000000 0 26562 0 0 0 26562 0 0 26562 0 26562 0 0 0 26562 1000000 1000000 1000000 0 0 26562 0 26562 0 53125 0 0 53125 0 0 53125 0 0 53125 0 0 1000000 1000000 1000000 53125 0 0 0 26562 0 0 0 26562 0 26562 0 0 26562 0 1000000 1000000 1000000 0 0 26562 0 0 26562 0 26562 0 0 0 26562 0 0 26562 1000000 1000000 1000000 0 26562 0 53125 0 0 53125 0 0 53125 0 0 53125 0 0 53125 0 0 1000000 1000000 1000000 0 0 26562 0 26562 0 0 0 26562 0 0 26562 0 0 26562 1000000 1000000 1000000 0 26562 0 0 0 26562 0 26562 0 0 26562 0 0 26562 0 1000000 1000000 1000000 </u64values>
  </distances2>
</topology>
