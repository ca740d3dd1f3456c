blocks:
  - {x: 0, y: 2, z: 0, color: green}
  - {x: 0, y: 2, z: 1, color: green}
  - {x: -3, y: 0, z: 0, color: red}
  - {x: 2, y: -1, z: 0, color: red}
