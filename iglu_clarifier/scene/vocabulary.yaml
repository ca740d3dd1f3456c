# The built-in names. A site's file has the same form; docs/vocabulary.md explains it.

colors:
  # The first six are IGLU's, in the order of the Map Description.
  blue: {rgb: [0.1, 0.3, 0.95], synonyms: [dark blue, navy, navy blue, royal blue, deep blue], like: [cyan]}
  yellow: {rgb: [0.95, 0.9, 0.1], loosely: [gold, golden], like: [orange, wood]}
  green: {rgb: [0.1, 0.7, 0.1], synonyms: [dark green, light green], loosely: [lime, lime green], like: [cyan]}
  orange: {rgb: [0.98, 0.53, 0.05], like: [yellow, brown]}
  purple: {rgb: [0.55, 0.1, 0.75], synonyms: [violet], loosely: [lilac, mauve, lavender], like: [magenta, pink]}
  red: {rgb: [0.9, 0.08, 0.08], synonyms: [dark red], loosely: [crimson, scarlet, maroon], like: [magenta]}
  white: {rgb: [0.96, 0.96, 0.96], loosely: [cream, ivory, off white], like: [grey]}
  black: {rgb: [0.07, 0.07, 0.07], like: [grey]}
  grey:
    rgb: [0.5, 0.5, 0.5]
    synonyms: [gray, dark grey, dark gray, light grey, light gray]
    loosely: [silver, ash]
    like: [white, black]
  brown: {rgb: [0.45, 0.27, 0.12], synonyms: [dark brown], like: [wood]}
  pink: {rgb: [1.0, 0.65, 0.75], synonyms: [light pink], loosely: [rose], like: [magenta, purple]}
  cyan:
    rgb: [0.1, 0.9, 0.9]
    synonyms: [light blue, sky blue, pale blue, baby blue, turquoise, aqua]
    loosely: [teal, aquamarine]
    like: [blue]
  magenta: {rgb: [0.95, 0.1, 0.85], synonyms: [fuchsia, fuschia, hot pink], like: [pink, purple]}
  wood:
    rgb: [0.82, 0.68, 0.47]
    synonyms: [wooden, natural wood, plain wood, unpainted]
    loosely: [beige, tan, light brown]
    like: [brown]

things:
  cube: {synonyms: [brick], loosely: [box], block: true}
  cuboid: {synonyms: [plank, rectangular block, rectangular prism], block: true}
  prism:
    synonyms: [pyramid, triangular prism, tetrahedron, wedge, triangular block]
    loosely: [triangle, roof, tetrahedra, pointy one, pointed one, triangular one]
    block: true
    stackable: false
  cylinder: {synonyms: [round block, cylindrical block], loosely: [tube, disc, disk, puck, round one], block: true, round: true}
  cone: {block: true, round: true, stackable: false}
  sphere: {synonyms: [ball], loosely: [round one], block: true, round: true, stackable: false}
  bowl: {loosely: [dish], movable: false, stackable: false, holds: true, round: true, size: [0.15, 0.15, 0.05]}
  cup: {synonyms: [mug], movable: false, stackable: false, holds: true, round: true, size: [0.09, 0.09, 0.09]}
  tray: {loosely: [bin, basket], movable: false, stackable: false, holds: true, size: [0.2, 0.15, 0.03]}
  plate: {movable: false, round: true, size: [0.15, 0.15, 0.01]}

# Each picture is rows from the top or the far side, parted by "/". The first is the usual size.
# A row that starts with ">" lies half a block to the right.
figures:
  l:
    pictures: ["#./#./##", "#./##", "#../#../###", "#./#./#./##", "#../#../#../###", "#.../#.../#.../####", "#../#../#../#../###"]
  t:
    pictures: ["###/.#./.#.", "###/.#.", "###/.#./.#./.#.", "#####/..#../..#..", "#####/..#../..#../..#../..#.."]
  u:
    synonyms: [horseshoe]
    pictures: ["#.#/#.#/###", "#.#/###", "#..#/#..#/####", "#.#/#.#/#.#/###", "#..#/#..#/#..#/####", "#...#/#...#/#...#/#...#/#####"]
  cross:
    synonyms: [plus sign, plus shape]
    pictures: [".#./###/.#.", "..#../..#../#####/..#../..#.."]
  ring:
    synonyms: [donut, doughnut]
    pictures: ["###/#.#/###", "####/#..#/#..#/####", "#####/#...#/#...#/#...#/#####"]
  stairs:
    synonyms: [staircase, stair case, stairway]
    upright: true
    pictures: ["..#/.##/###", ".#/##", "...#/..##/.###/####", "....#/...##/..###/.####/#####"]
  pyramid:
    upright: true
    pictures: [
      "..#../.###./#####", ".#./###", "...#.../..###../.#####./#######",
      ">#./##", ".#./>##./###", ">.#../.##./>###./####", "..#../>.##../.###./>####./#####",
    ]
  arch:
    synonyms: [archway, doorway]
    upright: true
    pictures: ["###/#.#/#.#", "###/#.#", "###/#.#/#.#/#.#", "####/#..#/#..#", "#####/#...#/#...#/#...#"]
