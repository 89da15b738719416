// A filterscript that ends the server once the gamemode has started, for a gamemode that does not do so itself.

#include "server.inc"

public OnGameModeInit()
{
	SetTimer("Quit", 100, false);
	return 1;
}

forward Quit();
public Quit()
{
	SendRconCommand("exit");
}
