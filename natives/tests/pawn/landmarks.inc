// Places on the ground of the town that `navbuild demo` makes, each as three arguments.

#define PLAIN 2.5
#define STREET -12.0, 0.0, PLAIN
#define UP_THE_STREET -50.0, 0.0, PLAIN
// Due north of STREET, through a doorway 1.3 m wide in a wall at Y 8.
#define PARLOUR -12.0, 12.0, PLAIN
// On the inn, up the stairs on its west side.
#define ROOF -42.0, 11.0, 6.5
// Over the bridge, whose crown is at X 20.
#define HILLTOP 54.0, 28.0, 10.5
#define INTERIOR 56.0, -62.0, 1000.0
#define SKY 0.0, 0.0, 300.0
