// A user's program, compiled against the client that client.test.js generates into ./client.
import { ApiError, BoardsService, OpenAPI, SolvingService, type Answer } from "./client";

export function connect(url: string): void {
    OpenAPI.BASE = url;
}

export async function allPages(n: number, limit: number): Promise<Answer[]> {
    const pages: Answer[] = [];
    let cursor: string | undefined;
    do {
        const page: Answer = await SolvingService.solve({ n, limit, cursor });
        pages.push(page);
        cursor = page.next_cursor ?? undefined;
    } while (cursor);
    return pages;
}

export async function locate(solution: string): Promise<number | null | undefined> {
    const verdict = await BoardsService.verify({ solution, locate: true });
    return verdict.offset;
}

export async function errorCode(n: number): Promise<string | undefined> {
    try {
        await SolvingService.solve({ n });
        return undefined;
    } catch (error) {
        if (error instanceof ApiError) return error.body.code;
        throw error;
    }
}
