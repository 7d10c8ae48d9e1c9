//! Makes stored articles visible: threads them, numbers them, and finds their figures.
//!
//! The work goes oldest first, in batches. Each batch is worked out with no lock held and then
//! written in one transaction, so an interrupted run leaves whole batches and nothing else.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::{self, Queued};
use super::derive::unpack_figures;
use super::job::{Derived, Job};
use super::listing::Ledger;
use super::numbering::Numbering;
use super::operator_file::Followed;
use super::search::Query;
use super::session::{Session, Transaction};
use super::set_aside::{self, confined};
use super::threading::{self, Plan};
use super::{ArticleId, Progress, Reader, Result, Stage, removal, upthread};
use crate::article::RepairCounts;

/// So few articles are tried one by one as leaves, which costs a commit each and spares their threads.
const MOST_GRAFTS: usize = 32;

#[derive(Default)]
pub(super) struct Published {
    /// Those that the new articles needed.
    pub repairs: RepairCounts,
    pub set_aside: u64,
    /// Removed on arrival by a standing rule.
    pub barred: u64,
}

/// Publishes all that is pending. Calls `index_now` before each batch is written, since the other cores
/// are then free, and after the last commit.
pub(super) fn pending(session: &Session, progress: &dyn Progress, index_now: &dyn Fn()) -> Result<Published> {
    let queue: Vec<Queued> = session.reader().all(
        "SELECT id, size, date FROM pending CROSS JOIN articles ON id = article ORDER BY date NULLS LAST, id_hash",
        [],
        |row| row.try_into(),
    )?;
    queued(session, queue, progress, index_now)
}

/// Publishes these, which are in the order of their dates.
pub(super) fn queued(
    session: &Session,
    mut queue: Vec<Queued>,
    progress: &dyn Progress,
    index_now: &dyn Fn(),
) -> Result<Published> {
    progress.begin(Stage::Publishing, Some(queue.len() as u64));
    let usual_length = batches::usual_length(&session.reader())?;
    let (mut published, mut wanted) = (Published::default(), usual_length);
    let mut has_changes = upthread::rescan_queued(session, progress)?;
    while !queue.is_empty() {
        let prepare =
            |reader: &Reader| Batch::prepare(reader, &queue, wanted, progress).inspect(|_| index_now());
        let store =
            |transaction: &Transaction, batch: Batch| batch.store(transaction, &mut published, progress);
        match session.attempt(prepare, store)? {
            Some(done) => {
                queue.retain(|(id, ..)| !done.contains(id));
                wanted = usual_length.min(2 * wanted);
            }
            // A shorter batch fits between somebody else's changes.
            None => wanted = wanted.div_ceil(4),
        }
        upthread::rescan_queued(session, progress)?;
        has_changes = true;
    }
    if has_changes {
        index_now();
    }
    Ok(published)
}

/// All that one transaction is to write.
enum Batch {
    Ready {
        plan: Plan,
        numbering: Numbering,
        jobs: Vec<(Job, Derived)>,
    },
    /// These cannot be published, for these reasons. The rest must be worked out again without them.
    Spoiled(Vec<(ArticleId, String)>),
}

impl Batch {
    fn prepare(reader: &Reader, queue: &[Queued], wanted: usize, progress: &dyn Progress) -> Result<Self> {
        let (articles, plan) = plan_next(reader, queue, wanted, progress)?;
        let (mut jobs, mut faults) = (Vec::with_capacity(articles.len()), Vec::new());
        for (place, row) in plan.rows.iter().enumerate() {
            let (id, is_pending) = (row.member.id, articles.contains(&row.member.id));
            if is_pending || row.has_other_references() {
                match confined(|| Job::load(reader, id, place, is_pending))? {
                    Ok(job) => jobs.push(job),
                    Err(reason) => faults.push((id, reason)),
                }
            }
        }
        jobs.sort_unstable_by_key(|job| plan.rows[job.row].numbering_order());
        let mut numbering = Numbering::default();
        for job in jobs.iter_mut().filter(|job| job.is_pending) {
            job.take_numbers(reader, &mut numbering)?;
        }

        // As of this snapshot, so that no article slips past a rule that is made during an import.
        reader.archive.operator.standing.recall(reader)?;
        let (rulebook, standing) = (reader.archive.rulebook(), reader.archive.operator.standing.current());
        let derive = |job: &Job| {
            progress.proceed()?;
            progress.advance(job.is_pending.into());
            confined(|| job.derive(&plan.rows[job.row], rulebook, &standing))
        };
        // Long articles come in runs, as the parts of one posting, which one core must not be left with.
        let outcomes: Vec<_> = jobs.par_iter().with_max_len(4).map(derive).collect::<Result<_>>()?;
        let mut ready = Vec::with_capacity(jobs.len());
        for (job, outcome) in jobs.into_iter().zip(outcomes) {
            match outcome {
                Ok(derived) => ready.push((job, derived)),
                Err(reason) => faults.push((plan.rows[job.row].member.id, reason)),
            }
        }
        bar_matching(reader, &standing.queries(rulebook), &plan, &mut ready)?;
        // Any other article with a fault keeps the rows that it has.
        faults.retain(|(id, _)| articles.contains(id));
        Ok(if faults.is_empty() {
            Self::Ready { plan, numbering, jobs: ready }
        } else {
            Self::Spoiled(faults)
        })
    }

    /// Returns the articles that have left the queue.
    fn store(
        self,
        transaction: &Transaction,
        published: &mut Published,
        progress: &dyn Progress,
    ) -> Result<FxHashSet<ArticleId>> {
        let mut done = FxHashSet::default();
        match self {
            Self::Spoiled(faults) => {
                for (id, reason) in faults {
                    set_aside::record(transaction, id, &reason, progress)?;
                    published.set_aside += 1;
                    done.insert(id);
                }
            }
            Self::Ready { plan, numbering, jobs } => {
                let mut ledger = Ledger::new(transaction);
                plan.store(transaction)?;
                numbering.store(transaction)?;
                for (job, derived) in &jobs {
                    let row = &plan.rows[job.row];
                    if derived.is_barred && removal::record(transaction, row.member.id)? {
                        published.barred += 1;
                    }
                    job.store(transaction, row, derived, &mut ledger)?;
                    done.extend(job.is_pending.then_some(row.member.id));
                    if job.is_new() {
                        published.repairs.add(derived.repairs);
                    }
                }
                for id in plan.with_other_ancestry(&done) {
                    upthread::queue_from(transaction, id)?;
                }
                plan.list_threads(transaction, &mut ledger)?;
                ledger.close()?;
            }
        }
        Ok(done)
    }
}

/// The articles of the next batch, and their threads.
fn plan_next(
    reader: &Reader,
    queue: &[Queued],
    wanted: usize,
    progress: &dyn Progress,
) -> Result<(FxHashSet<ArticleId>, Plan)> {
    if queue.len() <= MOST_GRAFTS
        && let [alone] = batches::next(queue, 1)[..]
        && let Some(plan) = threading::graft(reader, alone)?
    {
        return Ok((FxHashSet::from_iter([alone]), plan));
    }
    let articles = batches::next(queue, wanted);
    let plan = threading::plan(reader, &articles, progress)?;
    Ok((FxHashSet::from_iter(articles), plan))
}

/// Bars the new articles that any of these queries finds.
fn bar_matching(reader: &Reader, queries: &[Query], plan: &Plan, jobs: &mut [(Job, Derived)]) -> Result<()> {
    if queries.is_empty() {
        return Ok(());
    }
    for jobs in jobs.chunks_mut(removal::MATCHED_AT_ONCE) {
        let id_of = |job: &Job| plan.rows[job.row].member.id;
        let new = jobs.iter().filter(|(job, _)| job.is_new());
        let findings: FxHashMap<_, _> =
            new.filter_map(|(job, derived)| Some((id_of(job), derived.findings.as_ref()?))).collect();
        let articles: Vec<ArticleId> = findings.keys().copied().collect();
        let found =
            reader.matching_among(queries, &articles, &|id| unpack_figures(&findings[&id].packed, id))?;
        let found = FxHashSet::from_iter(found);
        jobs.iter_mut().for_each(|(job, derived)| derived.is_barred |= found.contains(&id_of(job)));
    }
    Ok(())
}
