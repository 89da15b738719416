// A filterscript that ends the server after half a minute of the NPCs' time, for an example, which would run for ever.

#include <open.mp>

public OnFilterScriptInit()
{
	SetTimer("Quit", 30000, false);
	return 1;
}

forward Quit();
public Quit()
{
	SendRconCommand("exit");
}
