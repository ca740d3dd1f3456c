blocks:
- x: -3
  y: 0
  z: 0
  color: red
  id: a
  position: [-0.15, 0.02, 0.025]
  yaw: 0.3
  size: [0.05, 0.05, 0.05]
- x: 0
  y: -3
  z: 0
  color: yellow
  id: d
  shape: prism
  position: [0.02, -0.16, 0.025]
  yaw: 0.5
  size: [0.05, 0.05, 0.05]
- x: 0
  y: 2
  z: 0
  color: blue
  id: c
  position: [0.0, 0.12, 0.025]
  yaw: 0.1
  size: [0.05, 0.05, 0.05]
- x: 3
  y: -1
  z: 0
  color: red
  id: b
  position: [0.16, -0.05, 0.025]
  yaw: -0.2
  size: [0.05, 0.05, 0.05]
- x: 3
  y: 3
  z: 0
  color: white
  id: e
  shape: bowl
  position: [0.17, 0.17, 0.025]
grid: [11, 11, 9]
cell_size: 0.05
