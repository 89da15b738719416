// Assertions. The server exits with 0 whatever happens, so .ci/real-server looks for the line that Finish prints.

static passed, failed;

stock Check(bool:holds, const claim[])
{
	if (holds) passed++;
	else failed++;
	printf("%s: %s", holds ? ("ok") : ("FAILED"), claim);
}

stock Float:Distance(Float:x, Float:y, Float:z, Float:toX, Float:toY, Float:toZ)
{
	return floatsqroot((x - toX) * (x - toX) + (y - toY) * (y - toY) + (z - toZ) * (z - toZ));
}

stock Finish(const part[])
{
	printf("finished %s: %d passed, %d failed", part, passed, failed);
}
