"""The first stage: read, split into sentences, clean, hash, and spill what falls in the window."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.io.locations import overlapped
from noiviet.normalizers.sentences.splitting import prepare
from noiviet.pipelines.building import rejections, spills
from noiviet.pipelines.building.catalog import LINE_BITS, PieceSummary, Scan
from noiviet.pipelines.building.inputs import pieces
from noiviet.pipelines.building.inputs.finding import Source
from noiviet.pipelines.building.inputs.lines import LineBlock
from noiviet.pipelines.building.inputs.pieces import FilePiece
from noiviet.pipelines.building.inputs.prose import VIETNAMESE_LETTER
from noiviet.pipelines.building.job import SLOTS, BuildJob
from noiviet.workers.worker import report

TASKS = 128  # enough to keep workers evenly busy; each more adds a read to every bucket
MOST_TASK_BYTES = 256 << 20


@dataclass(frozen=True, slots=True)
class Task:
    name: str
    first_piece: int
    pieces: list[FilePiece]
    to_checksum: list[Source]


def plan_tasks(job: BuildJob, sources: list[Source]) -> list[Task]:
    """Small files share a task. A large one has several, and one more for its checksum."""
    even_share = sum(source.size for source in sources) // TASKS
    task_bytes = max(job.batching.task_bytes, min(even_share, MOST_TASK_BYTES))
    tasks = [Task(f"checksum-{at}", 0, [], [it]) for at, it in enumerate(sources) if it.size > task_bytes]
    cut_up = partial(pieces.cut, piece_bytes=task_bytes, encoding=job.settings.encoding)
    cut = chain.from_iterable(overlapped(cut_up, sources, near=sources[0].location))
    room = 0
    for number, piece in enumerate(cut):
        if piece.size >= room:
            tasks.append(Task(str(number), number, [], []))
            room = task_bytes
        room -= piece.size
        tasks[-1].pieces.append(piece)
        if piece.source.size <= task_bytes:
            tasks[-1].to_checksum.append(piece.source)
    return tasks


def scan(job: BuildJob, task: Task) -> Scan:
    name = f"scan-{job.window}-{task.name}" if task.pieces else task.name
    return job.once(name, Scan, _Scanner(job, task, name).run)


class _Scanner:
    """Gathers lines into batches worth cleaning, and their sentences into spills worth writing."""

    def __init__(self, job: BuildJob, task: Task, name: str) -> None:
        self.job, self.task, self.name = job, task, name
        self.scan = Scan()
        self.by_slot = np.zeros(SLOTS, np.int64)
        self.spilled_by_slot = np.zeros(SLOTS, np.int64)
        self.lines: list[pa.StringArray] = []
        self.positions: list[spills.Offsets] = []
        self.line_bytes = 0
        self.rows: list[spills.SpillRows] = []
        self.flawed: list[rejections.Rejection] = []

    def run(self) -> Scan:
        job, total, done = self.job, sum(piece.size for piece in self.task.pieces), 0
        for number, piece in enumerate(self.task.pieces, self.task.first_piece):
            self.scan.pieces.append(summary := PieceSummary(piece.source.name))
            for block, stored_bytes in pieces.read(piece, job.settings, job.batching.block_bytes, job.as_is):
                self._add(block, first_position=(number << LINE_BITS) + summary.lines)
                summary.lines += block.count
                if self.line_bytes >= job.batching.batch_bytes:
                    self._clean()
                    report((done + stored_bytes) / total)
                if len(self.flawed) >= rejections.FILE_ROWS or self._is_full():
                    self._spill()
            done += piece.size
        self._clean()
        self._spill()
        self.scan.sentences_by_slot = self.by_slot.tolist()
        self.scan.spilled_by_slot = self.spilled_by_slot.tolist()
        self.scan.checksums = {source.name: source.location.sha256() for source in self.task.to_checksum}
        return self.scan

    def _add(self, block: LineBlock, first_position: int) -> None:
        self.lines.append(block.texts)
        self.positions.append(first_position + block.numbers)
        self.line_bytes += block.texts.nbytes
        for line in block.flawed:
            text = rejections.excerpt(line.start, self.job.settings)
            self.flawed.append(rejections.Rejection(text, line.flaw, first_position + line.number))
            self.scan.flaws[line.flaw] = self.scan.flaws.get(line.flaw, 0) + 1

    def _clean(self) -> None:
        if not self.lines:
            return
        settings = self.job.settings
        found = prepare(pa.concat_arrays(self.lines), seed=settings.seed, stand_ins=settings.stand_ins)
        positions = np.concatenate(self.positions)[found.line]
        self.lines, self.positions, self.line_bytes = [], [], 0
        self._note_vietnamese(found.text, positions)
        slots = spills.slots_of(found.key_hash)
        self.by_slot += np.bincount(slots, minlength=SLOTS)
        kept = np.flatnonzero(slots < self.job.window)
        text = found.text if len(kept) == len(positions) else found.text.take(kept)
        self.rows.append(spills.SpillRows.of(text, found.key_hash[kept], positions[kept]))

    def _note_vietnamese(self, text: pa.StringArray, positions: spills.Offsets) -> None:
        if not all(piece.has_vietnamese for piece in self.scan.pieces):
            is_vietnamese = np.asarray(pc.match_substring_regex(text, VIETNAMESE_LETTER))
            for number in np.unique(positions[is_vietnamese] >> LINE_BITS):
                self.scan.pieces[number - self.task.first_piece].has_vietnamese = True

    def _is_full(self) -> bool:
        return sum(rows.text.nbytes for rows in self.rows) >= self.job.batching.spill_bytes

    def _spill(self) -> None:
        rows, self.rows = spills.SpillRows.merged(self.rows), []
        if len(rows.text):
            self.scan.spills.append(path := f"spills/{self.name}-{len(self.scan.spills)}")
            spills.write(rows, self.job.work.folder / path)
            self.spilled_by_slot += np.bincount(spills.slots_of(rows.records["hash"]), minlength=SLOTS)
        if self.flawed:
            path = f"rejected/{self.name}-{len(self.scan.flawed)}.parquet"
            self.scan.flawed.append(rejections.save(self.job, path, rejections.table_of(self.flawed)))
            self.flawed = []
