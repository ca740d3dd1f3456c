{% set height, reach_x, reach_y = 0.8, 0.58, 0.34 %}
{% set steel, paint = "0.55 0.57 0.6", "0.15 0.17 0.2" %}

{% macro box(size, at, color, solid=false) %}
{% for tag in ["visual"] + ["collision"] * solid %}
<{{ tag }}>
  <origin xyz="{{ at | join(' ') }}"/>
  <geometry><box size="{{ size | join(' ') }}"/></geometry>
  {% if tag == "visual" %}<material name="{{ color }}"><color rgba="{{ color }} 1"/></material>{% endif %}
</{{ tag }}>
{% endfor %}
{% endmacro %}

{% macro link(name) %}
<link name="{{ name }}">
  <inertial>
    <mass value="0.1"/><inertia ixx="0.001" iyy="0.001" izz="0.001" ixy="0" ixz="0" iyz="0"/>
  </inertial>
  {{ caller() }}
</link>
{% endmacro %}

{% macro joint(name, parent, child, axis, lower, upper, effort, speed=4, kind="prismatic", rpy="0 0 0") %}
<joint name="{{ name }}" type="{{ kind }}">
  <parent link="{{ parent }}"/><child link="{{ child }}"/>
  <origin rpy="{{ rpy }}"/><axis xyz="{{ axis }}"/>
  <limit lower="{{ lower }}" upper="{{ upper }}" effort="{{ effort }}" velocity="{{ speed }}"/>
</joint>
{% endmacro %}

<robot name="gantry">
  <link name="world"/>
  <joint name="bolts" type="fixed"><parent link="world"/><child link="frame"/></joint>
  {% call link("frame") %}
    {% for north in (-reach_y, reach_y) %}
      {{ box([2 * reach_x + 0.03, 0.03, 0.03], [0, north, height], steel) }}
      {% for east in (-reach_x, reach_x) %}
        {{ box([0.025, 0.025, height], [east, north, height / 2], steel) }}
      {% endfor %}
    {% endfor %}
  {% endcall %}
  {% call link("bridge") %}
    {{ box([0.04, 2 * reach_y + 0.05, 0.03], [0, 0, height + 0.03], steel) }}
  {% endcall %}
  {% call link("carriage") %}{{ box([0.07, 0.07, 0.06], [0, 0, height + 0.03], paint) }}{% endcall %}
  {% call link("quill") %}
    {{ box([0.016, 0.016, height + 0.04], [0, 0, height / 2 + 0.04], steel, solid=true) }}
  {% endcall %}
  {# Its origin is the middle of the suction face, and its z points down. #}
  {% call link(cup) %}
    {{ box([0.024, 0.024, 0.01], [0, 0, -0.007], paint, solid=true) }}
    {{ box([0.044, 0.02, 0.01], [0, 0, -0.017], paint) }}
  {% endcall %}
  {{ joint("x", "frame", "bridge", "1 0 0", -0.54, 0.54, 60) }}
  {{ joint("y", "bridge", "carriage", "0 1 0", -0.31, 0.31, 60) }}
  {{ joint("z", "carriage", "quill", "0 0 1", -0.03, 0.7, 30) }}
  {{ joint("wrist", "quill", cup, "0 0 1", -3.2, 3.2, 2, 12, "revolute", math.pi ~ " 0 0") }}
</robot>
